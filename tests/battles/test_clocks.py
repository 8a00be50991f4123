from datetime import timedelta

import pytest
from django.utils import timezone

from battles.errors import Stale
from battles.jobs.clocks import mind_the_clocks
from battles.services import commands, desk
from dragonworld.rules.moves import Command
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import World
from tests.battles.factories import look, make_fight, move, overdue, ruled, sent
from tests.racing import race


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


def hours_left(scene):
    return round((look(scene).fight.deadline - timezone.now()) / timedelta(hours=1))


def with_hours_left(scene, hours):
    return overdue(scene, by=-timedelta(hours=hours))


def test_each_turn_gets_the_hours_that_the_fight_started_with(duel):
    World.objects.update(turn_hours=2)
    scene = move(with_hours_left(duel, 5), "physical-strikes")
    assert hours_left(scene) == 5
    assert hours_left(move(scene, "end")) == 24


def test_a_knock_out_is_claimed_and_never_automatic(duel, owner, other):
    with pytest.raises(Denied, match="not run out"):
        commands.claim(**sent(duel, other))
    overdue(duel)
    mind_the_clocks()
    assert look(duel).is_live
    with pytest.raises(Forbidden):
        commands.claim(**sent(duel, owner))
    assert commands.claim(**sent(duel, other)).fight.winner == "Blue"


def test_a_late_player_may_still_move(duel, other):
    scene = move(overdue(duel), "end")
    assert (scene.fight.waiting_for, hours_left(scene)) == ("vegeta", 24)


@pytest.mark.django_db(transaction=True)
def test_a_claim_racing_the_late_move_has_one_winner(duel, owner, other):
    late, claim = sent(overdue(duel), owner), sent(duel, other)
    moved, claimed = race(
        lambda: commands.send(**late, command=Command("goku", "end")), lambda: commands.claim(**claim)
    )
    assert isinstance(moved, Stale) != isinstance(claimed, Stale)
    assert look(duel).is_live == isinstance(claimed, Stale)


def test_a_pause_keeps_what_was_left(duel, other, gm):
    desk.pause(**ruled(with_hours_left(duel, 5), gm), paused=True)
    assert look(duel).fight.deadline is None
    desk.extend(**ruled(duel, gm), hours=2)
    assert hours_left(desk.pause(**ruled(duel, gm), paused=False)) == 7


def test_a_pause_lasts_through_turns(duel, gm):
    assert move(desk.pause(**ruled(duel, gm), paused=True), "end").fight.deadline is None


def test_an_extension_for_a_late_player_counts_from_now(duel, gm):
    assert hours_left(desk.extend(**ruled(overdue(duel, timedelta(days=3)), gm), hours=6)) == 6


def test_a_player_is_reminded_once_in_the_last_quarter(duel, owner):
    def reminders():
        mind_the_clocks()
        return list(owner.notices.filter(topic="deadline").values_list("text", flat=True))

    with_hours_left(duel, 7)
    assert reminders() == []
    with_hours_left(duel, 5.5)
    assert reminders() == reminders() == ["Goku vs Vegeta: Goku has 5\xa0hours left to move."]
    assert not move(look(duel), "end").fight.reminded


def test_the_inbox_holds_one_line_for_a_fights_turns(duel, other):
    for _ in range(5):
        duel = move(duel, "end")
    assert [n.text for n in other.notices.filter(topic="turn")] == ["Goku vs Vegeta: it is Vegeta's move."]
