import pytest

from battles import history
from battles.services import commands, desk, motions, table_dice, take_backs
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM
from dragonworld.world.errors import Denied, Forbidden
from tests.battles.factories import (
    a_gm,
    asked,
    concede,
    look,
    make_fight,
    move,
    overdue,
    random_spar,
    ruled,
    said,
    seeded,
    send,
    sent,
)
from tests.cast import make_user


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other, table_dice=True)


def enter(scene, user, text):
    return table_dice.enter(**sent(scene, user), text=text)


def test_a_player_commits_and_then_enters_each_roll(duel, owner, client):
    scene = move(duel, "physical-strikes")
    assert scene.state == duel.state
    assert said(scene)[-1] == "Goku commits to Physical Strikes, and must roll 1d20 for attack."
    enter(duel, owner, "@Goku  :game_die:\n**to hit 2d4 (4, 4)**: 1d20 (14) + 5\n**Total**: 19")
    scene = enter(duel, owner, "3, 1")
    record = history.lines(scene.fight)[-1].record
    assert ([roll.faces for roll in record.rolls], record.entered, scene.pending) == (
        [(14,), (3, 1)],
        True,
        None,
    )
    assert "Dice entered" in client.get(scene.fight.get_absolute_url()).text


def test_a_committed_player_cannot_change_their_mind(duel, owner):
    move(duel, "physical-strikes")
    scene = enter(duel, owner, "1")
    with pytest.raises(Denied, match="already on the table"):
        move(scene, "end")
    with pytest.raises(Denied, match="Finish that roll"):
        motions.change_dice(**sent(duel, owner))
    assert take_backs.take_back(**sent(duel, owner)).pending


def test_only_the_mover_rolls_and_only_real_faces(duel, owner, other):
    scene = move(duel, "physical-strikes")
    with pytest.raises(Forbidden):
        enter(duel, other, "1")
    with pytest.raises(Denied):
        enter(duel, owner, "21")
    assert look(duel).pending == scene.pending


def test_too_few_dice_are_kept_and_too_many_are_cut(duel, owner):
    move(duel, "power-up")
    assert enter(duel, owner, "6 5").pending.faces == (6, 5)
    scene = enter(duel, owner, "4 3 2")
    assert scene.added[0].record.rolls[0].faces == (6, 5, 4, 3)
    assert scene.aside


def test_someone_elses_concession_does_not_free_a_committed_player(owner, other):
    nappa = make_user("nappa")
    scene = move(make_fight(owner, [other, nappa], table_dice=True), "power-up")
    assert concede(scene, nappa).pending == scene.pending


def test_a_move_whose_target_has_left_is_let_go(owner, other):
    scene = move(
        make_fight(owner, [other, make_user("nappa")], table_dice=True), "physical-strikes", at="vegeta"
    )
    scene = enter(concede(scene, other), owner, "10")
    assert scene.pending is None
    assert "can no longer be made" in said(scene)[-1]


def test_dice_change_by_agreement_or_a_gms_choice(owner, other, gm):
    scene = motions.change_dice(**sent(make_fight(owner, other, kind="real"), owner))
    assert not scene.fight.table_dice
    assert look(motions.respond(**sent(scene, other), agree=True)).fight.table_dice
    assert not look(desk.set_dice(**ruled(scene, gm), at_table=False)).fight.table_dice


def test_each_roll_names_the_move_and_its_target(owner, other):
    scene = move(
        make_fight(owner, [other, make_user("nappa")], table_dice=True), "physical-strikes", at="nappa"
    )
    assert enter(scene, owner, "15").pending.label == "Physical Strikes at Nappa"


def first_moment(wanted, *users, bot=""):
    """Plays random DBU duels at the table until a scene is as wanted. The second fighter may be the bot's."""
    with seeded() as random:
        for _ in range(30):
            scene = random_spar(games()["dbu"], random, "ab", users)
            scene.fight.participants.filter(entrant="f2").update(bot=bot)
            scene = desk.set_dice(**ruled(scene, a_gm()), at_table=True)
            while scene.prompt and scene.fight.number < 60:
                if wanted(scene):
                    return scene
                if throw := scene.pending:
                    scene = enter(scene, asked(scene).user, "4 " * throw.count)
                elif scene.prompt.entrant == GM:  # a random referee puts everyone out of reach
                    scene = send(scene, scene.prompt.options[0].command(GM, {}))
                else:
                    scene = send(scene, scene.game.choose(scene.state, scene.prompt, "random", random))
    pytest.fail("No such moment came.")


@pytest.fixture
def owed(owner, other):
    """A fight in which the defender's answer has set off the attacker's dice."""
    scene = first_moment(lambda s: s.pending and s.pending.by and s.pending.entrant in s.seats, owner, other)
    users = dict(zip(scene.seats, (owner, other), strict=True))
    return scene, users[scene.pending.entrant], users[scene.pending.by]


def test_each_player_rolls_their_own_dice(owed):
    scene, sender, roller = owed
    assert scene.fight.waiting_for == scene.pending.by
    assert f"{scene.seats[scene.pending.by].name} must roll" in said(scene)[-1]
    with pytest.raises(Forbidden):
        enter(scene, sender, "1")
    assert enter(scene, roller, "1 " * scene.pending.count).pending != scene.pending


def test_the_clock_times_whoever_owes_the_dice(owed):
    scene, sender, roller = owed
    with pytest.raises(Forbidden):
        commands.claim(**sent(overdue(scene), roller))
    assert commands.claim(**sent(scene, sender)).fight.winner == look(scene, sender).mine[0].side


def test_the_site_rolls_the_bots_dice_in_a_players_move(owner, other):
    def both_rolled(scene):
        assert not scene.pending or scene.pending.roller != "f2"
        return any(
            {roll.by for roll in line.record.rolls} == {"f1", "f2"}
            for line in scene.added
            if line.record.entered
        )

    assert first_moment(both_rolled, owner, other, bot="easy").fight.table_dice
