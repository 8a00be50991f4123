"""Running from a fight, alone or with the Knocked Out (R143, R144)."""

from dragonworld.rules.asks import Several
from dragonworld.rules.dragon_world.actions import EXTRA, Bar, Situation, Variant, Variants
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Deed, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fighter

DEFENSE_PER_PASSENGER = -5


class Fleeing(Effect):
    name: str = "Fleeing"
    turns: int | None = 2
    carrying: tuple[str, ...] = ()
    tone = "plain"
    reported = True
    runs = True

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return DEFENSE_PER_PASSENGER * len(self.carrying)

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None:
        if owner.find(Fleeing):
            scene.end(owner, self)
            scene.say("status", f"{owner.name}'s escape is cut off.", at=owner)

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        if self.turns == 1:
            get_away(scene, owner, self.carrying)


def names(scene: Scene, carrying: tuple[str, ...]) -> str:
    return f", carrying {' and '.join(scene.fight.body(id).name for id in carrying)}" if carrying else ""


def get_away(scene: Scene, runner: Fighter, carrying: tuple[str, ...]) -> None:
    for id in carrying:
        passenger = scene.fight.body(id)
        passenger.character.carried = not passenger.bodies
    scene.say("fall", f"{runner.name} gets away{names(scene, carrying)}!", at=runner)
    scene.leave(runner, "fled")


def passengers(now: Situation, most: int) -> Variants:
    """Ask whom to take, of the Knocked Out characters whom nobody carries yet."""
    fighters = now.fight.fighters
    fallen = [fighter for fighter in fighters if fighter.condition == "knocked-out"]
    if not fallen or not most:
        return (Variant(),)
    passed = {other.of for other in fighters if other.condition != "knocked-out" or other.character.carried}
    for other in fighters:
        if fleeing := other.find(Fleeing):
            passed.update(now.fight.body(id).of for id in fleeing.carrying)
    choices = tuple({f.of: f.choice for f in fallen if f.id == f.of and f.of not in passed}.values())
    ask = Several(name="carrying", label="Carry out", choices=choices, most=min(most, len(choices)))
    return (Variant((), (ask,) if choices else ()),)


def flee(use: Use) -> None:
    carrying = use.answers.get("carrying", ())
    use.add(use.user, Fleeing(carrying=carrying))
    use.tell(f"turns to flee{names(use, carrying)}")


ALREADY_FLEEING = Bar("The escape is already under way.", "R143")

FLEE = Deed(
    slug="flee",
    name="Flee",
    does=flee,
    payment=EXTRA,
    needs=("fleeing",),
    unless=lambda now: ALREADY_FLEEING if now.user.find(Fleeing) else None,
    variants=lambda now: passengers(now, len(now.fight.fighters)),
    detail="Leave the fight, defeated, if nothing hits you before your next turn ends. "
    "Each fighter carried costs 5 Defense.",
)
