from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.errors import Stale
from battles.jobs.clocks import mind_the_clocks
from battles.models import Aftermath, Pulse
from battles.services import commands, spoils
from dragonworld.world.errors import Denied
from tests.battles import seasons
from tests.battles.factories import fighter, look, make_fight, overdue, said, sent
from tests.racing import race

HOUR = timedelta(hours=1)


def down_for(span):
    mind_the_clocks()
    Pulse.objects.update(at=timezone.now() - span)


def hours_to(deadline):
    return round((deadline - timezone.now()) / HOUR)


@pytest.fixture
def late(owner, other):
    """Goku's deadline passed an hour ago."""
    return overdue(make_fight(owner, other), by=HOUR)


def test_a_clock_gets_an_outage_back_once_and_the_log_says_so(late):
    down_for(3 * HOUR)
    mind_the_clocks()
    mind_the_clocks()
    assert hours_to(look(late).fight.deadline) == 2
    assert said(late)[-1] == "The site was down for 3\xa0hours. The turn clock gets that time back."


def test_an_open_page_is_sent_the_new_deadline(late, owner, client_for):
    down_for(3 * HOUR)
    mind_the_clocks()
    stage = client_for(owner).get(reverse("fight-stage", args=[late.fight.pk]), {"seen": late.fight.number})
    assert f"{look(late).fight.deadline:%Y-%m-%dT%H:%M:%S}" in stage.text


def test_a_claim_cannot_beat_the_first_pulse(late, other):
    down_for(3 * HOUR)
    with pytest.raises(Stale):
        commands.claim(**sent(late, other))
    with pytest.raises(Denied, match="not run out"):
        commands.claim(**sent(late, other))


@pytest.mark.parametrize(("down", "ago"), [(4, 2), (30, 60)], ids=["only a restart", "late already"])
def test_only_an_outage_before_the_deadline_counts(owner, other, down, ago):
    scene = overdue(make_fight(owner, other), by=timedelta(minutes=ago))
    down_for(timedelta(minutes=down))
    mind_the_clocks()
    assert look(scene).fight.deadline == scene.fight.deadline
    assert commands.claim(**sent(scene, other)).fight.winner == "Blue"


@pytest.mark.django_db(transaction=True)
def test_two_servers_give_it_back_once(late):
    down_for(3 * HOUR)
    race(mind_the_clocks, mind_the_clocks)
    assert hours_to(look(late).fight.deadline) == 2


def test_the_victors_get_their_time_back_too(owner, other):
    scene = seasons.beat(fighter(owner), fighter(other, zeni=100))
    Aftermath.objects.update(deadline=timezone.now() - HOUR)
    down_for(3 * HOUR)
    with pytest.raises(Denied, match="still have time"):
        spoils.fall_back(by=other, **seasons.seen(scene))
    assert hours_to(Aftermath.objects.get().deadline) == 2
