"""Random seasons. Each act says what it is meant to make or destroy, and nothing else may change."""

import os
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from battles.models import Aftermath, Fight
from battles.services import desk, spoils
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User
from dragonworld.world.services import worlds
from sheets import access, whereabouts
from sheets.entrants import entrant_for
from sheets.models import Character, Holding, Offer
from sheets.services import afterlife, belongings, corrections, gifts, mystic, succession, travel
from sheets.spoils import Choices, Taking
from techniques.services import queue
from tests.battles.factories import a_gm, look, make_fight, move
from tests.battles.seasons import knock_out, pass_quarters, reverse, rule, seen
from tests.cast import make_user
from tests.sheets.factories import assert_ledger_adds_up, make_character, make_gear

SEASONS = int(os.environ.get("SEASONS", "3"))
ACTS = 150
ZENI, BALLS = "Zeni", "Dragon Balls"


def wealth():
    totals = Character.objects.aggregate(zeni=Sum("zeni"), balls=Sum("dragon_balls"))
    items = Holding.objects.filter(gear__kind="item").values_list("gear__name", flat=True)
    return Counter(items) + Counter({ZENI: totals["zeni"], BALLS: totals["balls"]})


class Season:
    """Each `do_` method tries one thing, and returns what that should add to the world's wealth."""

    def __init__(self, random):
        self.random, self.gm = random, a_gm()
        self.players = [make_user(name) for name in ("ana", "ben", "cy")]
        self.sword = make_gear("Sword", price=200, effects={"repair": 30})
        self.bean = make_gear("Bean", effects={"activated": True, "consumable": True, "heal": "100%"})
        self.gift = make_gear("Magic", "trait", effects={"tags": ["mystic"]})
        self.eaten = Counter()  # beans, by fight
        for _ in range(7):
            self.newcomer()

    def newcomer(self):
        make_character(
            self.pick(self.players),
            f"Fighter {Character.objects.count()}",
            alignment=self.pick(["good", "neutral", "evil"]),
            techniques=["magic-materialization"],
            gear=[self.sword, self.bean, self.bean, self.gift],
            zeni=self.random.randrange(2000),
            dragon_balls=self.random.randrange(3),
        )

    def pick(self, among):
        among = list(among.order_by("pk") if hasattr(among, "order_by") else among)
        if not among:
            raise Denied("There is nothing to do that to.")
        return self.random.choice(among)

    def someone(self, **which):
        character = self.pick(access.in_the_world().filter(**which))
        return {"character": character, "by": character.owner}

    def item(self, **which):
        holding = self.pick(Holding.objects.filter(gear__kind="item", **which))
        return {"holding": holding, "by": holding.character.owner}

    def fight(self, **which):
        return look(self.pick(Fight.objects.filter(**which)))

    def do_join(self):
        self.newcomer()
        new = Character.objects.latest("pk")
        return {ZENI: new.zeni, BALLS: new.dragon_balls, "Sword": 1, "Bean": 2}

    def do_buy(self):
        belongings.buy(gear=self.sword, **self.someone(location=None))
        return {ZENI: -300, "Sword": 1}

    def do_repair(self):
        held = self.item(needs_repair=True)
        belongings.repair(**held)
        return {ZENI: 0 if held["holding"].conjured_by == held["holding"].character else -30}

    def do_discard(self):
        held = self.item()
        belongings.discard(**held)
        return {str(held["holding"]): -1}

    def do_materialize(self):
        mage = self.someone()
        exists = Holding.objects.filter(conjured_by=mage["character"]).exists()
        mystic.materialize(gear=self.sword, **mage)
        return {"Sword": 0 if exists else 1}

    def do_give(self):
        giver = self.someone()
        things = giver["character"].holdings.filter(gear__kind="item").values_list("pk", flat=True)[:1]
        gifts.give(
            to=self.someone()["character"], zeni=self.random.randrange(600), things=list(things), **giver
        )

    def do_judge(self):
        verdict = self.pick(["approved", "approved", "rejected"])
        queue.judge(submission=self.pick(queue.waiting()), by=self.gm, verdict=verdict, reason="So")

    def do_approve(self):
        character = self.someone(approved=False)["character"]
        corrections.correct(character=character, by=self.gm, reason="In", changes={"approved": True})

    def do_challenge(self):
        ready = access.in_the_world().filter(approved=True, fight_id=None, hp_lost__lt=100)
        fighters = list(dict.fromkeys(self.pick(ready) for _ in range(self.random.randint(2, 4))))
        scene = make_fight(fighters[:1] + fighters[3:], fighters[1:3], kind="real", by=self.gm)
        if fighters[0].holdings.filter(gear=self.bean).exists():
            scene = rule(scene, "set", fighters[0], value="hp", amount=50)
            move(look(scene, fighters[0].owner), "bean")
            self.eaten[scene.fight.pk] = 1
        rule(
            scene, "status", self.pick(fighters), status="crippled", limb=self.pick(["left-arm", "left-leg"])
        )

    def do_finish(self):
        scene = self.fight(status="live")
        side = self.pick([*{seat.side: None for seat in scene.seats.values()}] * 3 + [""])
        if side:
            losers = [seat.character_id for seat in scene.seats.values() if seat.side == side]
            knock_out(scene, *Character.objects.filter(pk__in=losers))
        else:
            desk.end(by=self.gm, reason="Time", winner="", **seen(scene))
        return self.beans(scene)

    def beans(self, scene):
        return {"Bean": -self.eaten[scene.fight.pk] if look(scene).fight.settled_at else 0}

    def choices(self, scene):
        fighters, coin = spoils.reckoning_of(scene).fighters(), lambda: self.random.random() < 0.6
        victors = [fighter.id for fighter in fighters if fighter.fate.won]
        takings = {
            loser.id: Taking(
                coin(), coin(), coin(), self.pick([None, *(i.pk for i in loser.items)]), self.pick(victors)
            )
            for loser in fighters
            if loser.fate.lootable
        }
        return Choices(takings, {victor: self.random.randrange(50) for victor in victors[1:] if coin()})

    def do_choose(self):
        scene = self.fight(aftermath__stage="victors")
        chooser = User.objects.get(pk=spoils.reckoning_of(scene).chooser.user_id)
        spoils.choose(by=chooser, choices=self.choices(scene), **seen(scene))
        return self.beans(scene)

    def do_fall_back(self):
        scene = self.fight(aftermath__stage="victors")
        Aftermath.objects.filter(pk=scene.fight.pk).update(deadline=timezone.now() - timedelta(1))
        spoils.fall_back(by=self.pick(scene.fight.participants).user, **seen(scene))
        return self.beans(scene)

    def do_rule(self):
        scene = self.fight(aftermath__stage="gm")
        spoils.rule(by=self.gm, reason="So", choices=self.choices(scene), **seen(scene))
        return self.beans(scene)

    def do_reverse(self):
        scene = self.fight(aftermath__stage="settled")
        reverse(scene)
        return {"Bean": self.eaten[scene.fight.pk]}

    def do_void(self):
        desk.void(by=self.gm, reason="So", **seen(self.fight(aftermath__stage="gm")))

    def do_rewind(self):
        scene = self.fight(status="finished")
        desk.rewind(by=self.gm, reason="So", number=1, **seen(scene))
        del self.eaten[scene.fight.pk]

    def do_turn(self):
        pass_quarters()

    def do_move_on(self):
        soul = self.someone(life="slain")
        afterlife.move_on(destination=self.pick(whereabouts.fates(soul["character"])), **soul)

    def do_travel(self):
        travel.set_out(destination=self.pick(Location.objects.all()), **self.someone(life="dead"))

    def do_return(self):
        earth = worlds.location_for(Location.Role.START)
        afterlife.ask_to_return(destination=earth, note="A wish", **self.someone(life="dead"))

    def do_reincarnate(self):
        soul = self.someone(life="slain")
        swords = soul["character"].holdings.filter(gear=self.sword, conjured_by=None).count()
        succession.reincarnate(heir="Reborn", **soul)
        return {ZENI: 1000 + 200 * swords, "Sword": -swords}

    def do_retire(self):
        heir = self.pick(["Heir", None])
        succession.retire(heir=heir, **self.someone())
        return {ZENI: 1000 if heir else 0}

    def do_name_successor(self):
        succession.name_successor(successor=self.someone()["character"], **self.someone())

    def do_succeed(self):
        offer = self.pick(Offer.objects.all())
        succession.accept(offer=offer, by=offer.guest.owner)


DEEDS = [name for name in vars(Season) if name.startswith("do_")]
OFTEN = ["do_challenge", "do_finish", "do_choose", "do_rule", "do_reverse"] * 2


def check_everyone():
    for character in Character.objects.all():
        assert_ledger_adds_up(character)
        entrant_for(character, "id", "side", rested=True)
    at_stake = Character.objects.filter(
        participations__fight__status__in=["live", "finished"], participations__fight__settled_at=None
    )
    assert set(Character.objects.exclude(fight_id=None)) == set(at_stake)


def test_no_season_makes_or_loses_wealth_by_accident_and_ledgers_add_up(db):
    done = set()
    for seed in range(SEASONS):
        with transaction.atomic():
            season = Season(Random(seed))
            expected = wealth()
            for step in range(ACTS):
                deed = season.pick(DEEDS + OFTEN)
                with suppress(Denied):
                    expected.update(getattr(season, deed)() or {})
                    done.add(deed)
                assert wealth() == expected, f"season {seed}, act {step}: {deed}"
            check_everyone()
            transaction.set_rollback(True)
    assert done == set(DEEDS)
