from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from battles.errors import Stale
from battles.models import Pulse
from battles.services import commands, desk, downtime, motions, take_backs
from dragonworld.world.errors import Denied, Forbidden, TooOften
from dragonworld.world.models import AuditEntry
from tests.battles.factories import dice_showing, look, make_fight, move, overdue, ruled, said, sent
from tests.cast import make_user
from tests.sheets.factories import make_character


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


def take_back(scene, user):
    return take_backs.take_back(**sent(scene, user))


def agree(scene, user, agree=True):
    return motions.respond(**sent(scene, user), agree=agree)


def hurried(scene):
    return overdue(scene, by=-timedelta(hours=2))


def hours_later(hours):
    return mock.patch.object(timezone, "now", return_value=timezone.now() + timedelta(hours=hours))


def minutes_left(scene):
    return round((scene.fight.deadline - scene.now) / timedelta(minutes=1))


def test_a_harmless_command_is_taken_back_at_once(duel, owner):
    scene = take_back(move(duel, "rush"), owner)
    assert (scene.state, scene.motion, scene.fight.deadline) == (duel.state, None, duel.fight.deadline)
    assert said(scene)[-1] == "Goku takes back their last move."
    with pytest.raises(Denied, match="no move to take back"):
        take_back(scene, owner)


def test_a_roll_is_taken_back_only_if_the_opponent_agrees(duel, owner, other):
    struck = move(duel, "physical-strikes")
    assert take_back(struck, owner).state == struck.state
    with pytest.raises(Forbidden):
        agree(duel, owner)
    assert agree(duel, other, False).state == struck.state
    take_back(duel, owner)
    assert agree(duel, other).state == duel.state


def test_seeing_attacks_land_is_not_harmless(duel, other):
    with dice_showing(15):
        scene = move(move(move(duel, "physical-strikes"), "end"), "resolve")
    assert take_back(scene, other).motion


def test_an_ended_turn_comes_back_with_its_old_deadline(duel, owner, other):
    before = hurried(duel)
    with hours_later(1):
        assert take_back(move(before, "end"), owner).motion
        scene = agree(duel, other)
    assert (scene.fight.waiting_for, scene.state) == ("goku", duel.state)
    assert look(scene).fight.deadline == before.fight.deadline.replace(microsecond=0)


def test_a_turn_whose_time_has_run_out_cannot_be_taken_back(duel, owner):
    move(hurried(duel), "end")
    with hours_later(3), pytest.raises(Denied, match="run out"):
        take_back(duel, owner)


@pytest.mark.parametrize(
    ("outages", "left"),
    [([(1, 6)], 60), ([(0.5, 3), (3.5, 6)], 60), ([(-3, -1), (1, 6)], 60), ([(2.5, 6)], None)],
    ids=["one", "two", "one before the move", "after the deadline"],
)
def test_an_ended_turn_gets_an_outage_back(duel, owner, other, outages, left):
    move(hurried(duel), "end")
    for down, up in outages:
        Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now() + timedelta(hours=down)})
        with hours_later(up):
            downtime.pulse()
    with hours_later(6):
        if left is None:
            with pytest.raises(Denied, match="run out"):
                take_back(duel, owner)
        else:
            take_back(duel, owner)
            assert minutes_left(agree(duel, other)) == left


def test_a_take_back_cannot_beat_the_first_pulse(duel, owner):
    move(hurried(duel), "end")
    downtime.pulse()
    with hours_later(6):
        with pytest.raises(Stale):
            take_back(duel, owner)
        assert take_back(duel, owner).motion


def test_an_old_deadline_never_returns_in_the_askers_next_turn(duel, owner):
    move(move(hurried(duel), "end"), "end")
    with hours_later(3), pytest.raises(Denied, match="run out"):
        take_back(duel, owner)


def test_a_slow_agreement_costs_the_asker_no_time(duel, owner, other):
    move(hurried(duel), "end")
    with hours_later(1):
        take_back(duel, owner)
    with hours_later(9):
        assert minutes_left(agree(duel, other)) == 60


def test_a_take_back_under_a_pause_gives_no_fresh_clock(duel, owner, other, gm):
    move(desk.pause(**ruled(hurried(duel), gm), paused=True), "end")
    with hours_later(30):
        take_back(duel, owner)
        agree(duel, other)
        assert minutes_left(desk.pause(**ruled(duel, gm), paused=False)) == 120


def test_asking_stops_the_askers_clock_until_the_answer(duel, owner, other):
    assert take_back(move(hurried(duel), "physical-strikes"), owner).fight.deadline is None
    with hours_later(30):
        with pytest.raises(Denied, match="not run out"):
            commands.claim(**sent(duel, other))
        assert minutes_left(agree(duel, other, False)) == 120


def test_asking_stops_the_clock_only_once_in_a_turn(duel, owner, other):
    take_back(move(hurried(duel), "physical-strikes"), owner)
    agree(duel, other, False)
    assert minutes_left(take_back(duel, owner)) == 120
    agree(duel, other)
    assert minutes_left(motions.change_dice(**sent(duel, owner))) == 120


def test_an_absent_opponent_cannot_keep_the_clock_stopped(owner, other):
    scene = hurried(make_fight(owner, [other, make_user("nappa")]))
    take_back(move(scene, "physical-strikes"), owner)
    assert agree(scene, other).fight.deadline is None
    assert minutes_left(agree(scene, other, False)) == 120
    assert not AuditEntry.objects.exists()


def test_a_late_player_cannot_escape_a_claim_by_asking(duel, owner, other):
    take_back(overdue(move(duel, "physical-strikes")), owner)
    assert commands.claim(**sent(duel, other)).body_of("goku") is None


def test_a_request_lapses_with_the_next_move_and_stops_nobody_elses_clock(duel, owner):
    ended = move(duel, "end")
    scene = take_back(ended, owner)
    assert scene.fight.deadline == ended.fight.deadline
    assert move(scene, "end").motion is None


def test_requests_cannot_keep_an_opponents_screen_stale(duel, other):
    for _ in range(motions.REQUESTS_AN_HOUR):
        motions.change_dice(**sent(duel, other))
        agree(duel, other, False)
    with pytest.raises(TooOften):
        motions.change_dice(**sent(duel, other))


def test_every_opponent_or_one_gm_must_agree(owner, other, gm):
    nappa = make_user("nappa")
    start = make_fight(owner, [other, nappa])
    take_back(move(start, "physical-strikes"), owner)
    assert agree(start, other).state != start.state
    assert agree(start, nappa).state == start.state
    take_back(move(look(start), "physical-strikes"), owner)
    assert agree(start, gm).state == start.state
    assert "may take back" in AuditEntry.objects.get().action


def test_a_gm_cannot_agree_to_their_own_take_back(gm, other):
    scene = take_back(move(make_fight(gm, other), "physical-strikes"), gm)
    with pytest.raises(Forbidden):
        agree(scene, gm)


def test_a_gms_second_try_against_an_npc_is_audited(gm):
    scene = make_fight(gm, make_character(name="Nail"), kind="real")
    assert take_back(move(scene, "physical-strikes"), gm).state == scene.state
    assert AuditEntry.objects.get(action__contains="may take back").own


def test_a_take_back_never_undoes_a_gms_ruling(duel, owner, gm):
    desk.act_for(**ruled(move(duel, "rush"), gm), key="end", answers={})
    with pytest.raises(Denied, match="no move to take back"):
        take_back(duel, owner)


def test_a_move_that_a_gm_has_restored_stands(duel, owner, gm):
    rushed = move(duel, "rush")
    desk.rewind(**ruled(move(rushed, "physical-strikes"), gm), number=rushed.fight.number)
    with pytest.raises(Denied, match="no move to take back"):
        take_back(duel, owner)
