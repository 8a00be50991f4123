"""The Utility techniques that sharpen their user's attacks."""

from typing import Literal

from dragonworld.rules.board import Badge
from dragonworld.rules.dragon_world.actions import (
    EXTRA,
    TWO_STANDARD,
    Bar,
    Situation,
    Upkeep,
)
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.moves import Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.techniques.define import technique
from dragonworld.rules.dragon_world.techniques.fundamental import close_in


class SureHit(Effect):
    name: str = "The next attack cannot miss"
    turns: int | None = 1

    def empower(self, plan: Plan) -> None:
        if plan.first:
            plan.d20s = 0

    def declared(self, scene: Scene, owner: Fighter, targets: list[Fighter]) -> None:
        scene.end(owner, self)


OVERREACHED = Bar("An attack missed under Predator's Eye, which costs this turn's Reaction.", "R77")


class FlatFooted(Effect):
    name: str = "No Reaction"
    turns: int | None = 1
    tone = "bad"

    def restrict(self, now: Situation) -> None:
        now.deny(OVERREACHED, "reaction")


class Stalking(Effect):
    """Watches how the attacks of one turn come out."""

    turn: int = 0
    hit: bool = False
    missed: bool = False
    tone = None

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        if attack.turn == self.turn:
            self.hit |= bool(hit)
            self.missed |= hit is False

    def turn_started(self, scene: Scene, owner: Fighter) -> None:
        scene.end(owner, self)
        if self.missed:
            scene.add(owner, FlatFooted())
            scene.say(
                "status", f"{owner.name} overreached with Predator's Eye, and has no Reaction.", at=owner
            )
        elif self.hit:
            scene.add(owner, SureHit())
            scene.say("status", f"{owner.name}'s eye was true: their first attack cannot miss.", at=owner)


@technique("Predator's Eye", Kind.UTILITY, EXTRA, ki=25, per_battle=1, rulings="R28 R77 R78 R167")
def predators_eye(use: Use) -> None:
    """Your Attack Rolls for the rest of this turn gain a fresh 2d4. If all of the turn's attacks hit, your
    first one next turn hits without a roll. If any misses, you have no Reaction next turn. Once a battle."""
    close_in(use, 2)
    use.add(use.user, Stalking(turn=use.fight.turns))


class Unleashed(Effect):
    name: str = "Unleash"
    level: int = 2

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Unleash: +{self.level} dice, −{self.level} Attack", "good")

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return -self.level

    def empower(self, plan: Plan) -> None:
        plan.add_outside_dice(self.name, self.level)

    def upkeep(self) -> Upkeep:
        return Upkeep("unleash", 15, EXTRA)

    def sustained(self, scene: Scene, owner: Fighter) -> None:
        self.level = min(4, self.level + 1)


@technique(
    "Unleash", Kind.UTILITY, EXTRA, ki=25, per_battle=1, cost="25 Ki, and 15 Ki a turn", rulings="R79 R119"
)
def unleash(use: Use) -> None:
    """Your attacks roll two more damage dice at −2 to hit. Each turn that you keep it up with your Extra
    Action, both grow by one, up to four. Once a battle."""
    use.add(use.user, Unleashed())
    use.tell("stops holding back: two more damage dice, at −2 to hit")


@technique("Dragon Rush", Kind.UTILITY, EXTRA, ki=15, rulings="R28 R80 E1")
def dragon_rush(use: Use) -> None:
    """+2d4 to hit, rolled afresh for each attack, for the rest of this turn."""
    close_in(use, 2)


@technique("Dragon Burst Rush", Kind.UTILITY, EXTRA, ki=25, requires="dragon-rush", rulings="R28 R80 E1")
def dragon_burst_rush(use: Use) -> None:
    """+4d4 to hit, rolled afresh for each attack, for the rest of this turn."""
    close_in(use, 4)


class Restraint(Effect):
    """Gives Gather's Ki back once no attack of that turn can hit any more (R86)."""

    turn: int = 0
    tone = None

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        if attack.turn == self.turn and hit:
            scene.end(owner, self)
        else:
            self.turn_ended(scene, owner)

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        if not any(attack.turn == self.turn for attack in scene.fight.queued()):
            scene.end(owner, self)
            scene.gain_ki(owner, 15, "Gather")


class Gathered(Modifier):
    def empower(self, plan: Plan) -> None:
        super().empower(plan)
        plan.crit_range += 1

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        restraint = Restraint(turn=scene.fight.turns)
        scene.add(owner, restraint)
        restraint.turn_ended(scene, owner)


@technique("Gather", Kind.UTILITY, TWO_STANDARD, rulings="R15 R48 R86 R170")
def gather(use: Use) -> None:
    """Next turn your attacks have +4 to hit, +4 damage and a crit range one wider. If none of them hits, you
    gain 15 Ki."""
    use.add_next_turn(use.user, Gathered(use.name, 1, to_attack=4, to_damage=4))
    use.tell("goes still and Gathers for the next turn")
