"""No sequence of operations makes or loses Zeni or items, and every ledger always adds up."""

from collections import Counter
from random import Random

import pytest

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.world.errors import Denied
from sheets import skills
from sheets.models import Character, Holding
from sheets.services import belongings, copies, corrections, gifts, growth, locks, mystic, ranks
from techniques.services import queue
from tests.sheets.factories import assert_ledger_adds_up, fresh, make_character, stocked
from tests.techniques.factories import judge

STEPS = 150
# What each costs away from the Market, and to repair.
WARES = {"Piercing Weapon": (1500, 100), "Energy Blaster": (3000, 200), "Z-Sword": (None, 0)}


class Economy:
    """Acts at random, and keeps its own count of what has entered and left the world."""

    def __init__(self, seed, players, gm):
        self.random, self.gm = Random(seed), gm
        self.cast = [
            make_character(
                player, zeni=9000, dragon_balls=2, techniques=[mystic.MATERIALIZE], gear=[stocked("Mystic")]
            )
            for player in (*players, *players)
        ]
        self.zeni, self.things, self.materializers = 4 * 9000, Counter(Mystic=4), set()

    def a_thing(self, character):
        if not (held := list(character.holdings.all())):
            raise Denied("Nothing is held.")
        return self.random.choice(held)

    def buy(self, who):
        name, count = self.random.choice(list(WARES)), self.random.randint(0, 2)
        belongings.buy(character=who, by=who.owner, gear=stocked(name), count=count)
        self.zeni -= WARES[name][0] * count
        self.things[name] += count

    def give(self, who):
        anyones = list(Holding.objects.values_list("pk", flat=True))
        things = self.random.choice([[], [], [self.a_thing(who).pk] * 2, [self.random.choice(anyones)]])
        amounts = {"zeni": self.random.randint(-300, 3000), "dragon_balls": self.random.randint(0, 1)}
        gifts.give(character=who, by=who.owner, to=self.random.choice(self.cast), things=things, **amounts)

    def wear_and_repair(self, who):
        thing = self.a_thing(who)
        if thing.gear.repair_cost:
            Holding.objects.filter(pk=thing.pk).update(needs_repair=True)
            belongings.repair(holding=thing, by=who.owner)
            self.zeni -= 0 if thing.conjured_by == who else WARES[thing.gear.name][1]

    def discard(self, who):
        belongings.discard(holding=(thing := self.a_thing(who)), by=who.owner)
        self.things[thing.gear.name] -= 1
        self.materializers.discard(thing.conjured_by)

    def materialize(self, who):
        mystic.materialize(character=who, by=who.owner, gear=stocked("Piercing Weapon"))
        self.things["Piercing Weapon"] += who not in self.materializers
        self.materializers.add(who)

    def ask(self, who):
        growth.ask_for_gear(character=who, by=who.owner, gear=stocked("Z-Sword"))

    def judge(self, _):
        for asked in queue.waiting()[:1]:
            if self.random.random() < 0.2:
                judge(asked, self.gm, "rejected", "No.")
            elif asked.kind == "gift":
                judge(asked, self.gm)
            else:
                judge(asked, self.gm, zeni=(price := self.random.randint(0, 5000)))
                self.zeni -= price
                self.things["Z-Sword"] += 1

    def correct(self, who):
        had, zeni = fresh(who).zeni, self.random.randint(-500, 9000)
        corrections.correct(character=who, by=self.gm, reason="A prize.", changes={"zeni": zeni})
        self.zeni += zeni - had

    def train(self, who):
        skill, rank = self.random.choice(list(SKILLS)), self.random.randint(0, 8)
        ranks.set_rank(character=who, by=who.owner, skill=skill, rank=rank)

    def fight(self, who):
        locks.leave_fight(fight_id=1)
        locks.enter_fight(characters=[fresh(who)], fight_id=1)

    def give_from_a_draft(self, who):
        draft = copies.duplicate(character=who, by=who.owner)
        gifts.give(character=draft, by=who.owner, to=who, things=[self.a_thing(draft).pk])

    def stakes(self):
        fighting = Character.objects.filter(fight_id=1)
        return [(who.zeni, who.dragon_balls, list(who.holdings.all())) for who in fighting]


@pytest.mark.parametrize("seed", range(3))
def test_zeni_and_items_are_neither_made_nor_lost(seed, owner, other, gm):
    economy, done = Economy(seed, (owner, other), gm), Counter()
    acts = [
        *["give", "judge", "buy"] * 3,
        "wear_and_repair",
        "discard",
        "materialize",
        "ask",
        "correct",
        "train",
    ]
    for act in economy.random.choices([*acts, "fight", "give_from_a_draft"], k=STEPS):
        at_stake = economy.stakes()
        try:
            getattr(economy, act)(economy.random.choice(economy.cast))
            done[act] += 1
        except Denied:
            pass
        assert act == "fight" or economy.stakes() == at_stake
        real = list(Character.objects.filter(is_draft=False))
        assert sum(who.zeni for who in real) == economy.zeni
        assert sum(who.dragon_balls for who in real) == 8
        assert (
            Counter(Holding.objects.filter(character__in=real).values_list("gear__name", flat=True))
            == economy.things
        )
    assert done["give"] > 0
    assert done["buy"] > 0
    assert done["give_from_a_draft"] == 0
    for character in Character.objects.all():
        assert_ledger_adds_up(character)
        assert skills.ranks(character).total() <= character.skill_points
