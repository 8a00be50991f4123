"""Grapple: the hold, what it costs both fighters, and the ways out of it."""

from msgspec import structs

from dragonworld.rules.board import Badge, Term
from dragonworld.rules.dice import d4
from dragonworld.rules.dragon_world.actions import NO_ACTION, TWO_STANDARD, Action, Bar, Situation, Upkeep
from dragonworld.rules.dragon_world.attacks.offense import Particular, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect, Rider
from dragonworld.rules.dragon_world.moves import EITHER, NO_ALLY, Answers, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.statuses import Affliction
from dragonworld.rules.dragon_world.techniques.define import attack, extend, has, variation

SHARED = ("signature", "finisher")  # the attacks on the held that hurt the holder too
HELD_FAST = Bar("A Grappled fighter has no Reaction or Extra Action.", "R59")
UPKEEP = Upkeep(
    "grapple", 5, Action("both Standard Actions and the free attack", rank=5, standard=2, free=True)
)


def holds(holder: Fighter, target: Fighter) -> bool:
    """Whether both halves of a hold are in place."""
    holding, grappled, body = holder.find(Holding), target.find(Grappled), holder.fight.body
    return bool(holding and grappled and body(holding.target) is target and body(grappled.by) is holder)


class Holding(Effect):
    name: str = "Grapple"
    target: str = ""

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Holding {owner.fight.body(self.target).name}")

    def upkeep(self) -> Upkeep:
        return UPKEEP

    def ended(self, scene: Scene, owner: Fighter) -> None:
        target = scene.fight.body(self.target)
        if (grappled := target.find(Grappled)) and not holds(scene.fight.body(grappled.by), target):
            scene.end(target, grappled)
            scene.say("status", f"{target.name} is free of the hold.", at=target)


class Grappled(Affliction):
    name: str = "Grappled"
    by: str = ""
    penalty: int = 0
    copied = False

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Grappled: −{self.penalty} Attack and Defense", "bad")

    def take_hold(self, scene: Scene, fighter: Fighter) -> None:
        holding = scene.fight.body(self.by).find(Holding)
        if holding and scene.fight.body(holding.target) is fighter and not fighter.find(Grappled):
            scene.add(fighter, structs.replace(self))

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return -self.penalty

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return -self.penalty

    def restrict(self, now: Situation) -> None:
        now.deny(HELD_FAST, "reaction", "extra")

    def sharer(self, owner: Fighter, attack: Attack) -> Fighter | None:
        """The holder, if they take this attack's damage too (R59)."""
        body, heavy = owner.fight.body, attack.category in SHARED
        return (
            body(self.by) if heavy and not attack.counter and body(attack.by) is not body(self.by) else None
        )

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None:
        if holder := self.sharer(owner, hit.attack):
            scene.harm(holder, hit.raw, f"the same {hit.attack.name}", hit.attacker, hit.attack.technique)

    def ended(self, scene: Scene, owner: Fighter) -> None:
        holder = scene.fight.body(self.by)
        if (holding := holder.find(Holding)) and not holds(holder, scene.fight.body(holding.target)):
            scene.end(holder, holding)


class Seizes(Rider, frozen=True):
    def landed(self, scene: Scene, hit: Hit) -> None:
        holder, target = hit.attacker, hit.target
        if holder.standing and not target.find(Grappled):
            penalty = scene.roll(2 * d4, "Grapple's penalty")
            scene.add(holder, Holding(target=target.id))
            scene.add(target, Grappled(by=holder.id, penalty=penalty))
            scene.say("status", f"{target.name} is Grappled: −{penalty} Attack and Defense.", holder, target)


@attack(Kind.FUNDAMENTAL, cost="5 Ki, and 5 Ki a turn", team=True, rulings="R58 R59 R156 R172 E17")
class Grapple(Particular):
    """A hit holds the target: no Reaction or Extra Action, and 2d4 off their Attack and Defense. Keeping the
    hold takes both your Standard Actions and your free attack, and you share the damage of others' Signatures
    and Finishers on them. They escape by spending two Standard Actions and hitting you."""

    name = "Grapple"
    action = TWO_STANDARD
    ki = 5
    nobody = Bar("An opponent can be in only one hold.", "R59")

    def bar(self, now: Situation, way: Way) -> Bar | None:
        return None if now.allies else NO_ALLY

    def may_target(self, now: Situation, target: Fighter) -> bool:
        return not target.find(Grappled)

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        plan.add_rider(Seizes())


class BreaksFree(Rider, frozen=True):
    def landed(self, scene: Scene, hit: Hit) -> None:
        if holds(hit.target, hit.attacker):
            scene.end_all(hit.target, Holding)


class Escape(Particular):
    slug = "grapple"
    mode = "escape"
    name = "Escape"
    label = "Escape the hold"
    action = TWO_STANDARD
    detail = "An Attack Roll on your holder, without the hold's penalty. A hit frees you."

    def __init__(self) -> None:
        self.when = has(Grappled, Bar("There is no hold to escape.", "R59"))

    def may_target(self, now: Situation, target: Fighter) -> bool:
        return holds(target, now.user)

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if grappled := plan.user.find(Grappled):
            plan.to_hit.append(Term("Escaping", grappled.penalty))
        plan.add_rider(BreaksFree())


extend("grapple", Escape())


@variation(
    "grapple",
    "release",
    "Release the hold",
    NO_ACTION,
    steps=EITHER,
    when=has(Holding, Bar("Nobody is held.")),
)
def release(use: Use) -> None:
    """Let go. This turn's upkeep is not given back."""
    use.tell("lets go")
    use.end_all(use.user, Holding)
