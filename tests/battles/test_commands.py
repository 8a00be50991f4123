import pytest

from battles import history, records
from battles.actors import VISITOR, Actor
from battles.errors import Illegal, Stale
from battles.models import Entry, Fight
from battles.services import commands
from dragonworld.rules.moves import CONCEDE, GM, TIMEOUT, Command
from dragonworld.world.errors import Denied, Forbidden
from tests.battles.factories import (
    concede,
    dice_showing,
    fighter,
    look,
    make_fight,
    move,
    sent,
)
from tests.cast import make_user
from tests.racing import race
from tests.sheets.factories import make_character

STRIKE = Command("goku", "physical-strikes", {"at": "vegeta"})


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


def hp(scene, body):
    return next(card for card in scene.board().cards if card.id == body).bars[0].value


def incoming(scene, body):
    return len(next(card for card in look(scene).board().cards if card.id == body).incoming)


def test_a_turn_with_nothing_to_decide_opens_at_its_last_step(duel):
    assert duel.board().step == 4
    assert [line.kind for line in history.lines(duel.fight)] == [
        Entry.Kind.OPENING,
        *[Entry.Kind.AUTOMATIC] * 2,
    ]


def test_incoming_attacks_wait_for_their_target(duel):
    with dice_showing(15):
        scene = move(move(duel, "physical-strikes"), "end")
    assert (scene.fight.waiting_for, hp(scene, "vegeta")) == ("vegeta", 100)
    assert hp(move(scene, "resolve"), "vegeta") == 90


def test_a_repeated_request_acts_once(duel, owner):
    request = sent(duel, owner)
    commands.send(**request, command=STRIKE)
    with pytest.raises(Stale):
        commands.send(**request, command=STRIKE)
    assert incoming(duel, "vegeta") == 1


def test_a_request_from_the_future_is_stale_too(duel, owner):
    with pytest.raises(Stale):
        commands.send(**sent(duel, owner) | {"seen": duel.fight.number + 1}, command=STRIKE)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_act_once(duel, owner):
    request = sent(duel, owner)
    results = race(*[lambda: commands.send(**request, command=STRIKE)] * 6)
    assert sum(isinstance(result, Stale) for result in results) == 5
    assert incoming(duel, "vegeta") == 1
    assert Entry.objects.count() == duel.fight.number + 1


def test_nobody_acts_out_of_turn_or_for_someone_else(duel, owner, other, gm):
    attempts = [
        (Actor(other), Command("vegeta", "physical-strikes")),
        (Actor(other), STRIKE),
        (Actor(owner), Command("vegeta", CONCEDE)),
        (Actor(owner), Command(GM, TIMEOUT, {"at": "vegeta"})),
        (Actor(gm), STRIKE),
        (Actor(make_user("yamcha")), STRIKE),
        (VISITOR, STRIKE),
    ]
    for actor, command in attempts:
        with pytest.raises(Forbidden):
            commands.send(fight_id=duel.fight.pk, actor=actor, seen=duel.fight.number, command=command)
    with pytest.raises(Forbidden):
        commands.concede(**sent(duel, owner), entrant="vegeta")
    assert look(duel).fight.number == duel.fight.number


def test_a_refused_command_changes_nothing_and_says_why(duel):
    with pytest.raises(Illegal) as refusal:
        move(duel, "feint")
    assert refusal.value.reason == next(bar.reason for bar in duel.prompt.barred if bar.move == "feint")
    assert (look(duel).fight.number, look(duel).state) == (duel.fight.number, duel.state)


def test_a_reload_loses_nothing_and_rolls_nothing_again(duel):
    scene = move(duel, "energy-blasts")
    assert look(scene).state == look(scene).state == scene.state
    assert history.lines(scene.fight)[-1].record.rolls == scene.added[0].record.rolls != []


def test_conceding_out_of_turn_ends_the_fight(duel, other):
    fight = concede(duel, other).fight
    assert (fight.status, fight.winner, fight.deadline, fight.waiting_for) == ("finished", "Red", None, "")
    results = fight.participants.values_list("name", "won", "condition")
    assert list(results) == [("Goku", True, "fighting"), ("Vegeta", False, "knocked-out")]
    with pytest.raises(Denied, match="over"):
        concede(duel, other)


def test_any_gm_plays_an_npc_and_no_clock_runs_for_it(owner, gm):
    scene = move(make_fight(owner, make_character(name="Raditz")), "end")
    assert scene.fight.deadline is None
    second = make_user("dende", is_gm=True)
    assert commands.send(**sent(scene, second), command=Command("raditz", "end")).fight.waiting_for == "goku"


def test_a_fight_keeps_the_sheets_that_it_started_with(owner, other):
    goku = fighter(owner, power_level=9001)
    scene = make_fight(goku, other)
    type(goku).objects.filter(pk=goku.pk).update(power_level=5, name="Kakarot")
    assert "9,001" in [stat.value for stat in look(scene).board().cards[0].stats]
    assert history.lineup(scene.fight)[0].sheet["power_level"] == 9001


@pytest.mark.parametrize("power", [40_000_000_000, 10**30])
def test_names_in_any_script_and_huge_power_levels_fight(owner, other, client_for, power):
    names = ["孫悟空", "ڤيجيتا <b>"]
    scene = make_fight(fighter(owner, name=names[0], power_level=power), fighter(other, name=names[1]))
    with dice_showing(15):
        scene = move(move(move(scene, "physical-strikes"), "end"), "resolve")
    assert scene.fight.winner == "Red"
    page = client_for(None).get(scene.fight.get_absolute_url()).text
    assert all(text in page for text in ["孫悟空", "ڤيجيتا &lt;b&gt;"])
    assert names[1] not in page
    assert history.lineup(scene.fight)[0].sheet["power_level"] == power


def test_a_move_costs_the_same_few_queries_however_long_the_fight(duel, owner, django_assert_num_queries):
    for _ in range(20):
        duel = move(duel, "end")
    request = sent(duel, owner)
    with django_assert_num_queries(4):  # the transaction's two, one read and one write
        commands.send(**request, command=STRIKE)


def test_entries_are_stored_in_a_fraction_of_their_size_and_read_from_anywhere(duel):
    for _ in range(records.RUN):
        duel = move(duel, "end")
    log = history.lines(duel.fight)
    stored = sum(len(data) for data in duel.fight.entries.values_list("data", flat=True))
    assert stored * 5 < sum(len(records.encode(line.record)) for line in log)
    assert [history.line(duel.fight, line.number) for line in log] == log


def test_a_later_format_is_never_misread(duel):
    Fight.objects.update(head=bytes([records.FORMAT + 1]) + bytes(duel.fight.head)[1:])
    with pytest.raises(ValueError, match="newer"):
        look(duel)
