"""The Special Finishers."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import structs

from dragonworld.rules.board import Badge, Term
from dragonworld.rules.dragon_world.actions import (
    EXTRA,
    STANDARD,
    TWO_STANDARD,
    Action,
    Bar,
    Situation,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.offense import Particular, Way, count_finisher, finisher_bar
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.ways import which_attack
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Answers, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.statuses import Chance
from dragonworld.rules.dragon_world.techniques.charges import (
    ONE_CHARGE,
    Charge,
    charge_more,
    charge_of,
    charging,
    not_charging,
)
from dragonworld.rules.dragon_world.techniques.define import attack, extend, variation
from dragonworld.rules.dragon_world.techniques.fundamental import take_the_blow
from dragonworld.rules.dragon_world.techniques.signatures import Premade

FINISHER_KI = 20


class Finisher(Premade):
    core = "finisher"


@attack(Kind.FINISHER, rulings="R100 R131 E6")
class SuperKamehameha(Finisher):
    """The Turtle School's wave at its greatest. It gains 1d12+4 when you Clash with it."""

    name = "Super Kamehameha"
    more_damage = 3

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if way.counter:
            plan.add_own_dice(1, 4)


@attack(Kind.FINISHER, rulings="R64 R100 R138 E7")
class DestructoDisc(Finisher):
    """Severs a limb 30% of the time, through any immunity."""

    name = "Destructo Disc"
    effects = ("damaging", "severing")

    def status_chance(self, status: str, answers: Answers) -> Chance:
        return structs.replace(super().status_chance(status, answers), irresistible=True)


class Charged(Finisher):
    """It is paid for and counted at its first charge (R159)."""

    limit: ClassVar[int]
    dice_per_charge: ClassVar[int] = 0

    def stored(self, user: Fighter, way: Way) -> Charge | None:
        return None if way.waives_limits else charge_of(user, self.name)  # no free charges (R46)

    def prepaid(self, user: Fighter, way: Way) -> bool:
        return bool(user.effects and self.stored(user, way))

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        super().shape(plan, way, answers)
        if charge := self.stored(plan.user, way):
            plan.add_own_dice(self.dice_per_charge * charge.count)

    def launched(self, use: Use, way: Way) -> None:
        if charge := self.stored(use.user, way):
            use.end(use.user, charge)


def can_begin(now: Situation) -> Bar | None:
    return ONE_CHARGE if now.user.find(Charge) else finisher_bar(now)


def charges(
    offense: type[Charged], name: str, action: Action, *, turns: int | None = None, aimed: bool = False
) -> None:
    """File the move that begins a Finisher's charge."""

    def begin(use: Use) -> None:
        count_finisher(use.now)
        target = use.answers.get("at", "")
        use.add(
            use.user, Charge(offense.name, turns, limit=offense.limit, began=use.fight.turns, target=target)
        )
        use.tell(
            f"scatters {offense.name} around {use.target.name}"
            if aimed
            else f"begins to charge {offense.name}"
        )

    begin.__doc__ = f"Pay for it now. One hit of more than {offense.limit}% of your maximum HP breaks it."
    variation(
        offense.slug,
        "charge",
        name,
        action,
        ki=FINISHER_KI,
        when=not_charging(offense.name),
        unless=can_begin,
        variants=lambda now: now.at_a_foe if aimed else (Variant(),),
    )(begin)


class Delayed(Charged):
    """It can be fired only on a later turn than its charge."""

    sudden = False
    too_soon = Bar("It cannot be set off on the turn that it was prepared.", "R139 R141")

    def __init__(self) -> None:
        super().__init__()
        self.when = charging(self.name)

    def bar(self, now: Situation, way: Way) -> Bar | None:
        charge = self.stored(now.user, way)
        return None if charge and charge.began != now.fight.turns else self.too_soon


@attack(
    Kind.FINISHER, "A Standard Action on each of two turns", damage="5d12+10", rulings="R139 R142 R157 R169"
)
class HellzoneGrenade(Particular, Delayed):
    """Scatter it around a target, then detonate it on a later turn with the better of two d20s. It Stuns 40%
    of the time. One hit of more than 25% of your maximum HP in between breaks it."""

    name = "Hellzone Grenade"
    label = "Detonate Hellzone Grenade"
    effects = ("damaging", "stunning")
    limit = 25
    dice_per_charge = 1

    def may_target(self, now: Situation, target: Fighter) -> bool:
        charge = charge_of(now.user, self.name)
        return charge is not None and now.fight.body(charge.target) is target

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        super().shape(plan, way, answers)
        plan.d20s = 2


charges(HellzoneGrenade, "Scatter Hellzone Grenade", STANDARD, aimed=True)

CHARGE_AND_FIRE = "A Standard Action, and one for each charge"


@attack(Kind.FINISHER, CHARGE_AND_FIRE, rulings="R106 R140 R142 R159 R169")
class SpecialBeamCannon(Charged):
    """Piercing, and it kills outright at 0 HP. Each Action spent charging it adds 2d12, but one hit of more
    than 10% of your maximum HP breaks the charge."""

    name = "Special Beam Cannon"
    effects = ("piercing", "extra-damaging")
    limit = 10
    dice_per_charge = 2

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        super().shape(plan, way, answers)
        plan.attack.lethal = True


@attack(Kind.FINISHER, CHARGE_AND_FIRE, rulings="R140 R142 R159 R169")
class FinalFlash(Charged):
    """Each Action spent charging it adds 2d12, but one hit of more than 15% of your maximum HP breaks the
    charge."""

    name = "Final Flash"
    limit = 15
    dice_per_charge = 2


for beam in (SpecialBeamCannon, FinalFlash):
    charges(beam, f"Charge {beam.name}", STANDARD)
    variation(beam.slug, "charge", f"Charge {beam.name} further", STANDARD, when=charging(beam.name))(
        charge_more
    )


@attack(
    Kind.FINISHER, "Two Standard Actions, then one next turn", damage="5d12+16", rulings="R141 R142 R159 E12"
)
class DeathBall(Delayed):
    """Charge it with two Actions and throw it on your next turn, at an opponent or at the planet, which each
    enemy then has a turn to save with Intercept or Clash. One hit of more than 15% of your maximum HP breaks
    it."""

    name = "Death Ball"
    label = "Throw Death Ball"
    limit = 15

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        plan.own_damage.append(Term("Charge", 6))


charges(DeathBall, "Charge Death Ball", TWO_STANDARD, turns=2)


class PlanetInPeril(Effect):
    """An enemy's one turn to answer. When the last has passed, the attack lands (R141)."""

    name: str = "The planet is in peril"
    turns: int | None = 1
    roll_id: int = 0

    def replaces(self, other: Effect) -> bool:
        return False

    def badge(self, owner: Fighter) -> Badge | None:
        falling = any(ball.roll_id == self.roll_id for ball in owner.fight.looming)
        return Badge(self.name, "bad", self.turns) if falling else None

    def ended(self, scene: Scene, owner: Fighter) -> None:
        fight = scene.fight
        perils = (
            effect for one in fight.standing for effect in one.effects if isinstance(effect, PlanetInPeril)
        )
        if all(peril.roll_id != self.roll_id for peril in perils):
            for ball in [ball for ball in fight.looming if ball.roll_id == self.roll_id]:
                fight.looming.remove(ball)
                scene.say(
                    "gm", f"Nobody stops {ball.name}, and it strikes the planet! The GM says what follows."
                )
                scene.settle(ball, None)


class AtThePlanet(DeathBall):
    mode = "planet"
    label = "Throw Death Ball at the planet"

    def aims(self, now: Situation, leads: Sequence[Fighter], most: int) -> Variants:
        return (Variant(),)

    def targets(self, now: Situation, answers: Answers) -> list[Fighter]:
        return []

    def launched(self, use: Use, way: Way) -> None:
        super().launched(use, way)
        for enemy in use.now.enemies:
            use.add(enemy, PlanetInPeril(roll_id=use.fight.looming[-1].roll_id))


extend("death-ball", AtThePlanet())

NOTHING_FALLING = Bar("Nothing is falling on the planet.", "R141")


@variation(
    "intercept",
    "planet",
    "Intercept for the planet",
    EXTRA,
    when=lambda now: None if now.fight.looming and now.looming else NOTHING_FALLING,
    variants=lambda now: which_attack(now.fight, list(enumerate(now.looming, 1)), NOTHING_FALLING),
)
def save_the_planet(use: Use) -> None:
    """Become the target of what is falling on the planet. It is resolved against you at once."""
    ball = use.now.looming[int(use.answers["against"]) - 1]
    use.fight.looming.remove(ball)
    use.tell(f"flies into the path of {ball.name}")
    take_the_blow(use, ball)
