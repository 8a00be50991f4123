"""A fight and its fighters, as plain data. Each game adds its own fields."""

from typing import Any, ClassVar

from msgspec import Struct

from dragonworld.rules.board import Condition, Term


class Modifier(Struct, omit_defaults=True):
    """A GM's ruling on one fighter: `amount` more on the number that `to` names."""

    label: str
    to: str
    amount: int
    lasts: int | None = None  # own turns


class Body(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    side: str
    entrant: str
    condition: Condition = "fighting"
    timers: dict[str, int] = {}  # own turns left, counted down as each one ends
    modifiers: list[Modifier] = []
    techniques: list[Any] = []  # each game narrows this to its own

    @property
    def standing(self) -> bool:
        return self.condition == "fighting"

    def ruled(self, to: str) -> list[Term]:
        return [Term(mod.label, mod.amount) for mod in self.modifiers if mod.to == to]

    def technique(self, id: str) -> Any:
        return next(technique for technique in self.techniques if technique.id == id)

    def count_down_timers(self) -> None:
        self.timers = {name: turns - 1 for name, turns in self.timers.items() if turns > 1}

    def count_down(self) -> None:
        self.count_down_timers()
        self.modifiers = [mod for mod in self.modifiers if mod.lasts != 1]
        for mod in self.modifiers:
            if mod.lasts:
                mod.lasts -= 1


class Fight[F: Body](Struct, kw_only=True):
    defaults: ClassVar[dict[str, Any]]  # of its game's house rules

    fighters: list[F]  # in turn order
    house: dict[str, Any]
    # What must be settled before the turn goes on, next first. Each game narrows this to its own steps.
    agenda: list[Any] = []
    active: str = ""  # whose turn it is
    spent: bool = False  # the turn ends once the agenda is clear
    turn: int = 0
    round: int = 0
    over: bool = False
    winner: str | None = None

    def __post_init__(self) -> None:
        """A fight that was saved before a house rule existed takes its default."""
        self.house = self.defaults | self.house

    def __getitem__(self, id: str) -> F:
        for fighter in self.fighters:
            if fighter.id == id:
                return fighter
        raise KeyError(id)

    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.condition == "fighting"]

    def foes(self, of: F) -> list[F]:
        return [fighter for fighter in self.standing() if fighter.side != of.side]

    def others(self, than: F) -> list[F]:
        """Everyone else who stands, foes first."""
        return self.foes(than) + self.allies(than)

    def allies(self, of: F) -> list[F]:
        return [fighter for fighter in self.standing() if fighter.side == of.side and fighter is not of]

    def bodies(self, entrant: str) -> list[F]:
        return [fighter for fighter in self.fighters if fighter.entrant == entrant]

    def side_name(self, side: str) -> str:
        names = [f.name for f in self.fighters if f.side == side and f.id == f.entrant]
        return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

    def share(self, amount: int, parts: int, of: int = 100) -> int:
        """A percentage, or another share, of an amount, rounded as the house says."""
        nudge = {"down": 0, "nearest": of // 2, "up": of - 1}[self.house["rounding"]]
        return (amount * parts + nudge) // of
