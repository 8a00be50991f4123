"""A change takes as many queries for many things as for one.

Each case sets the stage for `count` of its things, and returns the act.
"""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.models import Aftermath
from battles.reckoning import Reckoning
from dragonworld.world.models import Location
from dragonworld.world.services import worlds
from sheets.models import Activity, Character, Offer, Wound
from sheets.services import (
    aftermath,
    copies,
    corrections,
    custom_techniques,
    gifts,
    locks,
    pasting,
    sheet_files,
    succession,
    teleports,
)
from sheets.spoils import Choices, Taking
from techniques.forum.findings import Pasted
from techniques.lessons import lessons
from techniques.services import drafts
from tests.battles import seasons
from tests.cast import make_user
from tests.sheets.factories import SET_UP, assert_ledger_adds_up, fresh, make_character, make_gear
from tests.techniques.factories import make_text, teach

PLAIN = [slug for slug, lesson in lessons().items() if not (lesson.requires or lesson.entry.tags)]
CASES = []


def case(stage):
    CASES.append(stage)
    return stage


def veteran(count, gm, **fields):
    things = [make_gear(f"Thing {number}", price=5, effects={"repair": 1}) for number in range(count)]
    player = make_user(f"player{Character.objects.count()}")
    skills = {"intelligence": "B", "combat": "FEDC"[count - 1]}
    hero = make_character(player, skills=skills, techniques=PLAIN[:count], gear=things * 2, zeni=90, **fields)
    for number in range(count):
        teach(hero, gm, f"Beam {number}")
    return hero


def everything_of(character):
    return list(character.holdings.values_list("pk", flat=True))


@case
def making_npcs(count, gm):
    template = veteran(count, gm)
    return lambda: copies.make_npcs(template=template, by=gm, name="Saibaman", count=count**2)


@case
def duplicating(count, gm):
    hero = veteran(count, gm)
    return lambda: copies.duplicate(character=hero, by=hero.owner)


@case
def importing_a_draft(count, gm):
    data = sheet_files.export(veteran(count, gm), gm)
    return lambda: sheet_files.import_sheet(data=data, by=gm, draft=True)


@case
def starting_from_a_draft(count, gm):
    draft = copies.duplicate(character=veteran(count, gm), by=gm)
    return lambda: sheet_files.start_from_draft(draft=draft, by=gm)


@case
def keeping_a_paste(count, gm):
    chosen = [Pasted("", make_text(f"Beam {count}-{number}")) for number in range(count)]
    return lambda: pasting.keep(chosen=chosen, by=gm)


@case
def submitting_drafts(count, gm):
    hero = make_character(gm)
    ids = [drafts.save(by=gm, text=make_text(f"Beam {number}")).pk for number in range(count)]
    return lambda: custom_techniques.submit_drafts(character=hero, by=gm, ids=ids)


@case
def giving(count, gm):
    giver, taker = veteran(count, gm), veteran(1, gm)
    things = everything_of(giver)
    return lambda: gifts.give(character=giver, by=giver.owner, to=taker, zeni=1, things=things)


@case
def correcting(count, gm):
    hero = veteran(count, gm)
    wounds = dict(zip(Wound.Limb.values[:count], ["crippled", "severed"] * 2, strict=False))
    changes = {"remove": everything_of(hero), "wounds": wounds, "zeni": 1}
    return lambda: corrections.correct(character=hero, by=gm, reason="A mistake.", changes=changes)


@case
def reincarnating(count, gm):
    hero = veteran(count, gm, life="slain")
    return lambda: succession.reincarnate(character=hero, by=hero.owner, heir="Uub")


@case
def inheriting(count, gm):
    old, heir = veteran(count, gm), make_character(make_user(f"heir{count}"), skills={"intelligence": "Z"})
    succession.name_successor(character=old, by=old.owner, successor=heir)
    offer = heir.offers.select_related("guest").get()
    return lambda: succession.accept(offer=offer, by=heir.owner)


def flight(count, gm):
    pilot = make_character(
        make_user(f"pilot{count}"), techniques=["kai-kai", "kai-kai-enhanced", "kai-kai-mastered"]
    )
    riders = [veteran(1, gm) for _ in range(count)]
    market = Location.objects.get(role="market")
    for rider in riders:
        Activity.objects.create(character=rider, name="Travel", quarters=1, ends_at=1, destination=market)
    trip = {"technique": "kai-kai", "destination": market, "passengers": riders}
    return pilot, lambda: teleports.teleport(character=pilot, by=pilot.owner, **trip)


@case
def offering_a_teleport(count, gm):
    return flight(count, gm)[1]


@case
def teleporting(count, gm):
    pilot, offer = flight(count + 1, gm)
    offer()
    pilot.offers_made.update(accepted=True)
    last = pilot.offers_made.select_related("guest__owner", "destination").last()
    return lambda: teleports.accept(offer=last, by=last.guest.owner)


def massacre(count, gm):
    """Each loser is looted and killed, with a wound, an Activity and an offer to lose."""
    victors, losers = ([veteran(1, gm) for _ in range(count)] for _ in range(2))
    for victor, loser in zip(victors, losers, strict=True):
        Wound.objects.create(character=loser, limb="tail", kind="severed")
        Activity.objects.create(character=loser, name="Training", quarters=3, ends_at=1)
        Offer.objects.create(kind="succession", host=victor, guest=loser)
    scene = seasons.beat(victors, losers)
    takings = {
        seasons.entrant(scene, loser): Taking(kill=True, zeni=True, item=everything_of(loser)[0])
        for loser in losers
    }
    plan, _ = Reckoning(scene, Aftermath.objects.get(pk=scene.fight.pk)).plan(Choices(takings))
    return {"plan": plan, "cast": {each.pk: fresh(each) for each in victors + losers}, "cause": SET_UP}


@case
def settling_a_fight(count, gm):
    fight = massacre(count, gm)
    return lambda: aftermath.apply(**fight)


@case
def reversing_a_fight(count, gm):
    aftermath.apply(**(fight := massacre(count, gm)))
    fight["cast"] = {pk: fresh(each) for pk, each in fight["cast"].items()}
    return lambda: aftermath.reverse(**fight, quarter=0)


@case
def entering_and_leaving_a_fight(count, gm):
    fighters = [make_character(gm) for _ in range(count)]

    def act():
        locks.enter_fight(characters=locks.lock_all(fighters), fight_id=1)
        locks.leave_fight(fight_id=1)

    return act


@pytest.mark.parametrize("stage", CASES, ids=lambda stage: stage.__name__)
def test_a_change_takes_a_fixed_few_queries(stage, gm):
    worlds.current()
    counts = []
    for count in (1, 4):
        act = stage(count, gm)
        with CaptureQueriesContext(connection) as queries:
            act()
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 25
    for character in Character.objects.all():
        assert_ledger_adds_up(character)
