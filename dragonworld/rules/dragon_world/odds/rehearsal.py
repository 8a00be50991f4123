"""Trying a move out on a copy of the fight."""

from typing import Any

from msgspec.structs import asdict, replace

from dragonworld.rules.dice import Dice, Pool
from dragonworld.rules.dragon_world.actions import Situation
from dragonworld.rules.dragon_world.gate import situation
from dragonworld.rules.dragon_world.moves import Answers, Move, Use
from dragonworld.rules.dragon_world.state import Attack, Fight, Fighter


def copies(attacks: list[Attack]) -> list[Attack]:
    return [replace(attack, firings=tuple(map(replace, attack.firings))) for attack in attacks]


def twin(now: Situation) -> Situation:
    """A copy in which the fighter whose turn it is can make any move, and touch nothing of the real fight."""
    fight, turn = now.fight, now.turn
    turn = replace(turn, used=[*turn.used], struck={**turn.struck}, bonus_targets=[*turn.bonus_targets])
    fighters = [
        replace(
            fighter,
            effects=[*map(replace, fighter.effects)],
            upcoming=[*map(replace, fighter.upcoming)],
            incoming=copies(fighter.incoming) if fighter.incoming else [],
        )
        for fighter in fight.fighters
    ]
    characters = [replace(one, uses={**one.uses}, spent={**one.spent}) for one in fight.characters]
    copied: dict[str, Any] = {"characters": characters, "fighters": fighters, "turn": turn}
    copied |= {"looming": copies(fight.looming), "locks": [*fight.locks], "became": {**fight.became}}
    return situation(Fight(**asdict(fight) | copied), turn)


class Loaded(Dice):
    """Every roll comes to this many pips above its lowest total."""

    def __init__(self, pips: int) -> None:
        super().__init__()
        self.pips = pips

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        return tuple([1 + max(0, min(sides - 1, self.pips - die * (sides - 1))) for die in range(count)])

    @property
    def pools(self) -> list[Pool]:
        return [Pool(len(roll.faces), roll.sides) for roll in self.rolls]


class Rehearsal(Use):
    """It spares other fighters, since how they take a blow is partly their secret."""

    def __init__(self, now: Situation, move: Move, answers: Answers, pips: int = 0) -> None:
        self.loaded = Loaded(pips)
        super().__init__(twin(now), self.loaded, move.name, answers)
        self.spared = False

    def lose_hp(self, fighter: Fighter, lost: int, *, lethal: bool = False) -> None:
        if fighter is self.user:
            super().lose_hp(fighter, lost, lethal=lethal)
        else:
            self.spared = True
