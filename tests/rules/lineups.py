"""Random line-ups and house rules for every game, for the checker and the benchmarks."""

from importlib import import_module

from dragonworld.rules.moves import Entrant
from tests.rules.checker import answer

SIDES = ("ab", "ab", "ab", "aab", "abc", "abab", "aabbc", "abababab")


def random_entrants(game, random, sides):
    """One entrant for each letter of `sides`. Each game's tests have a `sheets.random_sheet(random, tag)`,
    which puts `tag` in the id and name of every custom move."""
    random_sheet = import_module(f"tests.rules.{game.key.replace('-', '_')}.sheets").random_sheet
    return [
        Entrant(f"f{place}", f"Fighter {place}", side, random_sheet(random, f"secret{place}x"))
        for place, side in enumerate(sides, 1)
    ]


def random_fight(game, random, sides=None):
    """A line-up, two latecomers, and house rules, which are the defaults half the time."""
    sides = sides or random.choice(SIDES)
    entrants = random_entrants(game, random, sides + "bc")
    house = {ask.name: answer(ask, random) for ask in game.house_asks} if random.random() < 0.5 else {}
    return entrants[: len(sides)], entrants[len(sides) :], house
