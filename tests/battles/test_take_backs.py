from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from battles.services import desk, motions, take_backs
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry
from tests.battles.factories import dice_showing, look, make_fight, move, overdue, ruled, said, sent
from tests.cast import make_user


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other)


def take_back(scene, user):
    return take_backs.take_back(**sent(scene, user))


def agree(scene, user, agree=True):
    return motions.respond(**sent(scene, user), agree=agree)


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
    hurried = overdue(duel, by=-timedelta(hours=2))
    assert take_back(move(hurried, "end"), owner).motion
    scene = agree(duel, other)
    assert (scene.fight.waiting_for, scene.state) == ("goku", duel.state)
    assert look(scene).fight.deadline == hurried.fight.deadline.replace(microsecond=0)


def test_a_turn_whose_time_has_run_out_cannot_be_taken_back(duel, owner, other):
    take_back(move(overdue(duel, by=-timedelta(hours=2)), "end"), owner)
    later = timezone.now() + timedelta(hours=3)
    with mock.patch.object(timezone, "now", return_value=later), pytest.raises(Denied, match="run out"):
        agree(duel, other)


def test_asking_stops_no_clock_and_lapses_with_the_next_move(duel, owner):
    scene = take_back(move(duel, "physical-strikes"), owner)
    assert scene.fight.deadline == duel.fight.deadline
    assert move(scene, "end").motion is None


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


def test_a_take_back_never_undoes_a_gms_ruling(duel, owner, gm):
    desk.act_for(**ruled(move(duel, "rush"), gm), key="end", answers={})
    with pytest.raises(Denied, match="no move to take back"):
        take_back(duel, owner)


def test_a_move_that_a_gm_has_restored_stands(duel, owner, gm):
    rushed = move(duel, "rush")
    desk.rewind(**ruled(move(rushed, "physical-strikes"), gm), number=rushed.fight.number)
    with pytest.raises(Denied, match="no move to take back"):
        take_back(duel, owner)
