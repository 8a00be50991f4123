"""The Special Signatures, and the base that the Special Finishers share with them."""

from collections.abc import Sequence
from typing import ClassVar

from dragonworld.rules.asks import Several
from dragonworld.rules.board import Term
from dragonworld.rules.dice import d8
from dragonworld.rules.dragon_world.actions import Bar, Situation, Variant, Variants
from dragonworld.rules.dragon_world.attacks.offense import ONE, Way, several
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.custom import Custom
from dragonworld.rules.dragon_world.effects import Rider
from dragonworld.rules.dragon_world.moves import Answers
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.techniques.custom import Crafted
from dragonworld.rules.dragon_world.techniques.define import attack


class Premade(Crafted):
    """Built from the same parts as a player's technique, and then given something more."""

    core: ClassVar[str] = "signature"
    effects: ClassVar[tuple[str, str]] = ("damaging", "extra-damaging")
    more_damage: ClassVar[int] = 0

    def __init__(self) -> None:
        super().__init__(Custom(self.slug, self.core, "single", *self.effects, self.name))
        self.dice = (self.dice[0] + self.more_damage,)


@attack(Kind.SIGNATURE, rulings="R131 E6")
class Kamehameha(Premade):
    """The Turtle School's wave. It gains 1d8+3 when you Clash with it."""

    name = "Kamehameha"
    more_damage = 2

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if way.counter:
            plan.add_own_dice(1, 3)


@attack(Kind.SIGNATURE, rulings="R65 R132")
class DodonRay(Premade):
    """Too fast to dodge: it meets only the Defense of Mobility and League, and Stuns 30% of the time."""

    name = "Dodon Ray"
    effects = ("damaging", "stunning")

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        super().shape(plan, way, answers)
        plan.attack.only_base_defense = True


@attack(Kind.SIGNATURE, cost="25 HP a firing", rulings="R9 R133 R167 E18")
class NeoTriBeam(Premade):
    """Fire as often as you will pay for, on one roll at +2. Each firing has one die more than the last and is
    a hit of its own. It Stuns 30% of the time, and needs 15 Ki in hand."""

    name = "Neo Tri-Beam"
    effects = ("damaging", "stunning")
    most_times = 8  # more than any HP can pay for
    too_little_ki = Bar("It needs 15 Ki in hand, though it spends none.", "R133")

    def bar(self, now: Situation, way: Way) -> Bar | None:
        return self.too_little_ki if now.user.ki < 15 else None

    def price(self, size: int) -> tuple[int, int]:
        return 0, 25 * size

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        super().shape(plan, way, answers)
        plan.to_hit.append(Term(self.name, 2))
        plan.firings = [((4 + earlier) * d8 + 4,) for earlier in range(answers["times"])]


def allies_damage(user: Fighter, target: Fighter) -> int | None:
    """The HP that allies' attacks cost the target on their last finished turn, or None if none hit (R135)."""
    hits = ((user.fight.body(id), lost) for id, lost in target.last_struck.items())
    allied = [lost for attacker, lost in hits if attacker.side == user.side and attacker.of != user.of]
    return sum(allied) if allied else None


@attack(Kind.SIGNATURE, rulings="R135 R167")
class Masenko(Premade):
    """Gains +3 to hit and 1d8 if an ally hurt the target on the target's last turn. If no ally hit them, it
    may also strike a second opponent, with rolls of its own and no bonus damage."""

    name = "Masenko"

    def aims(self, now: Situation, leads: Sequence[Fighter], most: int) -> Variants:
        firsts = [foe for foe in now.foes if allies_damage(now.user, foe) is None]
        if not leads or not firsts or len(now.foes) < 2:
            return super().aims(now, leads, most)
        if len(firsts) == len(leads) == len(now.foes):
            return several(leads, now.foes, 1, 2)
        alone = super().aims(now, [lead for lead in leads if lead not in firsts], most)
        return [*(() if isinstance(alone, Bar) else alone), *(self.pair(now, one, leads) for one in firsts)]

    def pair(self, now: Situation, first: Fighter, leads: Sequence[Fighter]) -> Variant:
        """If the first target is not among the leads, the second has to be."""
        enough = first in leads
        choices = tuple([foe.choice for foe in (now.foes if enough else leads) if foe is not first])
        second = Several(name="at", label="Second target", choices=choices, least=int(not enough), most=1)
        return Variant((("at", (first.id,)),), (second,), first.name)

    def plans(self, now: Situation, way: Way, targets: list[Fighter], answers: Answers) -> list[Plan]:
        [plan] = super().plans(now, way, targets[:1], answers)
        if allies_damage(now.user, targets[0]):
            plan.to_hit.append(Term("Following an ally", 3))
            plan.add_own_dice(1)
        if len(targets) == 1:
            return [plan]
        [second] = super().plans(now, way, targets[1:], answers)
        second.plain = True
        return [plan, second]


@attack(Kind.SIGNATURE, rulings="R7 R136")
class GalickGun(Premade):
    """Gains two dice while you are under half HP."""

    name = "Galick Gun"

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if plan.user.below(50):
            plan.add_own_dice(2)


class Executes(Rider, frozen=True):
    name: str = "Target under half HP"
    adds_damage = True

    def extra_damage(self, hp: int, max_hp: int, critical: bool) -> int:
        return 4 if 2 * hp < max_hp else 0


@attack(Kind.SIGNATURE, rulings="R137 R152 R165")
class BigBangAttack(Premade):
    """Deals 4 more to a target under half HP, and kills outright if it is the hit that reaches 0."""

    name = "Big Bang Attack"

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        plan.add_rider(Executes())
        plan.attack.lethal = True


@attack(Kind.SIGNATURE, cost="15 Ki a shot", rulings="R106 R134 R167")
class DeathBeam(Premade):
    """Piercing. One Action fires up to three shots at one target, each with its own rolls: two are at −2 to
    hit, and three at −4."""

    name = "Death Beam"
    effects = ("piercing", "extra-damaging")
    most_times = 3

    def sizes(self, now: Situation, way: Way) -> range:
        return ONE if way.counter else super().sizes(now, way)

    def price(self, size: int) -> tuple[int, int]:
        return self.ki * size, 0

    def plans(self, now: Situation, way: Way, targets: list[Fighter], answers: Answers) -> list[Plan]:
        shots, plans = answers["times"], []
        for _ in range(shots):
            plans += super().plans(now, way, targets, answers)
            if shots > 1:
                plans[-1].to_hit.append(Term(f"{shots} shots", -2 * (shots - 1)))
        return plans
