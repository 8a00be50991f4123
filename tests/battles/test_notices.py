"""An inbox says only what is still true."""

from datetime import timedelta

import pytest

from battles.jobs.clocks import mind_the_clocks
from battles.services import challenges, desk, joining, motions, spoils
from sheets.spoils import Choices
from tests.battles.factories import concede, fighter, invite, look, make_fight, move, overdue, ruled, sent
from tests.battles.seasons import beat, choose, knock_out, reverse
from tests.cast import make_user
from tests.sheets.factories import make_character


def inbox(user, containing=""):
    return list(user.notices.filter(text__contains=containing).order_by("id").values_list("text", flat=True))


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


@pytest.fixture
def loser(other):
    return fighter(other)


@pytest.fixture
def won(owner, loser, gm):
    return beat(owner, loser)


@pytest.mark.parametrize("answer", [challenges.accept, challenges.decline])
def test_an_invitation_goes_once_it_is_answered(owner, other, answer):
    fight = invite(owner, other)
    assert inbox(other, "proposes")
    answer(fight_id=fight.pk, by=other)
    assert not inbox(other, "proposes")


def test_your_move_goes_when_a_gm_makes_it(duel, owner, other, gm):
    assert inbox(owner) == ["Goku vs Vegeta: it is Goku's move."]
    desk.act_for(**ruled(duel, gm), key="end", answers={})
    assert (inbox(owner), inbox(other)) == ([], ["Goku vs Vegeta: it is Vegeta's move."])


def test_an_npcs_move_leaves_every_gms_inbox(owner, gm):
    kai = make_user("kai", is_gm=True)
    scene = move(make_fight(owner, make_character(name="Nail")), "end")
    assert inbox(kai, "Nail's move")
    move(scene, "end")
    assert not inbox(kai, "Nail's move")


def test_a_finished_fight_asks_for_no_move(duel, owner):
    concede(duel, owner)
    assert inbox(owner) == []


@pytest.mark.parametrize(
    "act",
    [
        lambda scene, gm: move(look(scene), "end"),
        lambda scene, gm: desk.extend(**ruled(scene, gm), hours=24),
        lambda scene, gm: desk.pause(**ruled(scene, gm), paused=True),
        lambda scene, gm: desk.rewind(**ruled(scene, gm), number=1),
        lambda scene, gm: desk.void(**ruled(scene, gm)),
    ],
)
def test_a_reminder_goes_with_its_deadline(duel, owner, gm, act):
    overdue(duel, by=-timedelta(hours=2))
    mind_the_clocks()
    assert inbox(owner, "left to move")
    act(duel, gm)
    assert not inbox(owner, "left to move")


def test_a_request_that_lapses_leaves_the_turns_notice(duel, owner, other):
    motions.change_dice(**sent(duel, other))
    assert inbox(owner, "asks to roll")
    move(look(duel), "physical-strikes")
    assert inbox(owner) == ["Goku vs Vegeta: it is Goku's move."]


@pytest.mark.parametrize(
    "act",
    [
        lambda scene, gm: joining.respond(fight_id=scene.fight.pk, by=gm, entrant="nappa", agree=True),
        lambda scene, gm: joining.respond(fight_id=scene.fight.pk, by=gm, entrant="nappa", agree=False),
        lambda scene, gm: desk.end(**ruled(scene, gm), winner="Red"),
        lambda scene, gm: desk.void(**ruled(scene, gm)),
    ],
)
def test_a_request_to_join_goes_once_it_cannot_be_answered(duel, owner, gm, act):
    nappa = make_user("nappa")
    joining.ask(fight_id=duel.fight.pk, by=nappa, character=fighter(nappa), side="Blue")
    assert inbox(owner, "asks to join")
    act(duel, gm)
    assert not inbox(owner, "asks to join")


def test_a_rewind_takes_back_the_result_and_the_choice(won, owner, loser, gm):
    assert len(inbox(owner, "Goku wins") + inbox(owner, "decides what becomes")) == 2
    desk.rewind(**ruled(won, gm), number=1)
    assert not inbox(owner, "Goku wins") + inbox(owner, "decides what becomes")
    assert inbox(loser.owner, "taken back the result")
    knock_out(won, loser)
    assert len(inbox(owner, "decides what becomes")) == 1
    assert not inbox(owner, "taken back the result")


def test_a_void_takes_them_back_too(won, owner, gm):
    desk.void(**ruled(won, gm))
    assert inbox(owner) == ["Goku vs Vegeta is void."]


def test_each_stage_of_an_aftermath_replaces_the_last(won, owner, other, gm):
    def told():
        return [n.text for user in (owner, other) for n in user.notices.filter(url__contains="after")]

    choose(won, owner)
    assert told() == ["Goku vs Vegeta is settled."]
    reverse(won)
    assert told() == ["A GM has reversed what Goku vs Vegeta did to the sheets."] * 2
    spoils.hand_back(**ruled(won, gm))
    assert told() == ["Goku vs Vegeta: Goku decides what becomes of the losers."]


def test_one_gms_settlement_spares_the_others(owner, gm):
    kai = make_user("kai", is_gm=True)
    scene = beat(owner, fighter(owner, name="Dummy"))
    choose(scene, owner)
    assert inbox(kai, "needs a GM")
    spoils.rule(**ruled(scene, gm), choices=Choices())
    assert not inbox(kai, "needs a GM")
