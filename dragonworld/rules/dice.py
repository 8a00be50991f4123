"""Dice are handed to the rules, never reached for, and every roll is recorded with its purpose."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from random import Random, SystemRandom

from msgspec import Struct


class Pool(Struct, frozen=True, array_like=True, gc=False):
    """Dice of one size and a flat amount, written as the books do: `2 * d6 + 3`."""

    count: int
    sides: int
    flat: int = 0

    def __rmul__(self, times: int) -> Pool:
        return Pool(self.count * times, self.sides, self.flat * times)

    def __add__(self, flat: int) -> Pool:
        return Pool(self.count, self.sides, self.flat + flat)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.flat:+}" if self.flat else f"{self.count}d{self.sides}"


d4, d6, d8, d10, d12, d20 = (Pool(1, sides) for sides in (4, 6, 8, 10, 12, 20))


class Roll(Struct, frozen=True, array_like=True, gc=False):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    by: str = ""  # the entrant whose dice they are; empty for whoever sent the command


class NeedDice(Exception):
    """The table has not thrown these dice yet. The state is half changed: run the command on a fresh one."""

    by = ""  # whose dice they are, as in a `Roll`

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(f"Roll {count}d{sides} for {purpose}.")
        self.count, self.sides, self.purpose = count, sides, purpose


class Dice(ABC):
    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def roll(self, count: int, sides: int, purpose: str, by: str = "") -> tuple[int, ...]:
        if count <= 0:
            return ()
        faces = self.throw(count, sides, purpose)
        self.rolls.append(Roll(purpose, sides, faces, by))
        return faces

    @abstractmethod
    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]: ...


def luck() -> Random:
    """The source of all chance in real play."""
    return SystemRandom()


class RandomDice(Dice):
    """System randomness for real fights, or a seeded generator for simulations."""

    def __init__(self, source: Random | None = None) -> None:
        super().__init__()
        self.random = (source or luck()).random

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        random = self.random
        if count == 1:
            return (int(random() * sides) + 1,)
        return tuple([int(random() * sides) + 1 for _ in range(count)])


class TableDice(Dice):
    """Rolls that were already made, in order: a recorded command's, or those thrown at a table so far."""

    def __init__(self, thrown: Iterable[Roll]) -> None:
        super().__init__()
        self.thrown = iter(thrown)

    def roll(self, count: int, sides: int, purpose: str, by: str = "") -> tuple[int, ...]:
        try:
            return super().roll(count, sides, purpose, by)
        except NeedDice as need:
            need.by = by
            raise

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        roll = next(self.thrown, None)
        if roll is None or (len(roll.faces), roll.sides, roll.purpose) != (count, sides, purpose):
            raise NeedDice(count, sides, purpose)
        return roll.faces
