"""Whatever lingers on a fighter or rides on an attack, and the hooks by which it takes part.

A hook is a term that is summed under the effect's name, a veto with a reason, or a trigger.
"""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from dragonworld.rules.board import Badge

if TYPE_CHECKING:
    from dragonworld.rules.dragon_world.actions import Situation, Upkeep
    from dragonworld.rules.dragon_world.attacks.plan import Plan
    from dragonworld.rules.dragon_world.attacks.resolve import Hit
    from dragonworld.rules.dragon_world.gear import Gear
    from dragonworld.rules.dragon_world.scene import Scene
    from dragonworld.rules.dragon_world.state import Attack, Fighter

# Some rules count only bonuses of certain origins (R40, R56).
Origin = Literal["technique", "form", "gear", "perk", "gm"]


class Effect(Struct, tag_field="is", omit_defaults=True):
    name: str = ""
    turns: int | None = None  # how many more of its owner's turns it sees the end of (R22)
    origin: Origin = "technique"

    tone: ClassVar[Literal["good", "bad", "plain"] | None] = "good"  # None keeps it off the fighter's card
    reported: ClassVar[bool] = False  # among a script's `statuses`
    outlasts_fall: ClassVar[bool] = False  # R165
    copied: ClassVar[bool] = False  # to new bodies of the same character (R84, R173)
    softens_crits: ClassVar[bool] = False
    wards_statuses: ClassVar[bool] = False
    runs: ClassVar[bool] = False  # its owner is fleeing

    def replaces(self, other: Effect) -> bool:
        """The same named bonus does not stack (R30)."""
        return type(other) is type(self) and other.name == self.name

    def badge(self, owner: Fighter) -> Badge | None:
        return self.tone and Badge(self.name, self.tone, self.turns)

    def reminder(self, owner: Fighter) -> str:
        """A sentence for its owner's step 5, about a chance that they could overlook."""
        return ""

    def parts(self) -> tuple[Effect, ...]:
        """What it is made of, for those who may read its owner's sheet."""
        return (self,)

    # Terms

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return 0

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return 0

    def reduction(self, owner: Fighter, attack: Attack | None) -> int:
        return 0

    def power(self) -> int:
        """Percent of Current Power Level."""
        return 0

    def empower(self, plan: Plan) -> None:
        """Add dice, damage or properties to an attack that its owner is about to roll."""

    def form(self) -> Gear | None:
        return None

    def tags(self) -> tuple[str, ...]:
        return ()

    def upkeep(self) -> Upkeep | None:
        return None

    # Vetoes

    def restrict(self, now: Situation) -> None:
        """Change what its owner may do this turn."""

    def holds_on(self, owner: Fighter, damage: int) -> bool:
        """Whether a hit that would knock its owner out leaves them 1 HP."""
        return False

    # Triggers, in the order of a turn

    def passive_gain(self, scene: Scene, owner: Fighter) -> None: ...

    def sustained(self, scene: Scene, owner: Fighter) -> None: ...

    def turn_started(self, scene: Scene, owner: Fighter) -> None: ...

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None: ...

    def hurt(self, scene: Scene, owner: Fighter, lost: int) -> None:
        """Its owner lost HP to anything at all, and still stands."""

    def hits_resolved(self, scene: Scene, owner: Fighter) -> None: ...

    def declared(self, scene: Scene, owner: Fighter, targets: list[Fighter]) -> None: ...

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        """An attack of its owner's hit someone, failed (False), or was lost with its target (None, R31)."""

    def turn_ended(self, scene: Scene, owner: Fighter) -> None: ...

    def expired(self, scene: Scene, owner: Fighter) -> None:
        """Its turns ran out."""

    def ended(self, scene: Scene, owner: Fighter) -> None:
        """It is gone, for any reason."""

    def someone_left(self, scene: Scene, owner: Fighter, who: Fighter) -> None: ...

    def fight_ending(self, scene: Scene, owner: Fighter) -> None: ...


class Modifier(Effect):
    """Plain bonuses and penalties under a name."""

    to_attack: int = 0
    to_defense: int = 0
    to_dr: int = 0
    to_damage: int = 0
    to_power: int = 0

    def badge(self, owner: Fighter) -> Badge:
        amounts = (self.to_attack, self.to_defense, self.to_dr, self.to_damage, self.to_power)
        units = (" Attack", " Defense", " DR", " damage", "% Power Level")
        shown = ", ".join(f"{amount:+}{unit}" for amount, unit in zip(amounts, units, strict=True) if amount)
        label = f"{self.name}: {shown}" if shown else self.name
        return Badge(label, "bad" if sum(amounts) < 0 else "good", self.turns)

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return self.to_attack

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return self.to_defense

    def reduction(self, owner: Fighter, attack: Attack | None) -> int:
        return self.to_dr

    def power(self) -> int:
        return self.to_power

    def empower(self, plan: Plan) -> None:
        if self.to_damage:
            plan.add_damage(self.name, self.to_damage)


class Aura(Struct, frozen=True):
    """A bonus to allies' Attack Rolls while its bearer stands. Those of one name do not stack."""

    name: str
    attack: int


class Rider(Struct, frozen=True, tag_field="is", omit_defaults=True):
    """What a queued attack does besides its damage."""

    name: str = ""

    adds_damage: ClassVar[bool] = False

    def extra_damage(self, hp: int, max_hp: int, critical: bool) -> int:
        """What one that `adds_damage` adds, as the attack lands on a target with this much HP."""
        return 0

    def landed(self, scene: Scene, hit: Hit) -> None: ...

    def retry(self, scene: Scene, attack: Attack, target: Fighter) -> Fighter | None:
        """After a miss: roll the attack again and name whom it now goes for."""
        return None


if TYPE_CHECKING:
    AnyEffect = Effect
    AnyRider = Rider
else:

    def __getattr__(name: str) -> Any:
        """The unions that a saved fight is read with. msgspec asks only once every technique is loaded."""
        if name not in (bases := {"AnyEffect": Effect, "AnyRider": Rider}):
            raise AttributeError(name)
        kinds = [bases[name]]
        for kind in kinds:
            kinds += kind.__subclasses__()
        return reduce(or_, dict.fromkeys(kinds))
