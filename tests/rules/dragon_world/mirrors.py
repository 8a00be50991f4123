"""Mirror matches between two levels of bot, on builds drawn from a seed."""

from random import Random

from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS, STARTING_SKILL_POINTS, STARTING_TECHNIQUES
from dragonworld.rules.moves import Entrant
from dragonworld.rules.simulation import Bout, Matchup, Tally
from tests.rules.dragon_world.sheets import LEARNED, random_custom, random_sheet


def bare_sheet(random, tag):
    """A new character's Skill Points, and nothing but the Fundamentals."""
    ranks = dict.fromkeys(SKILLS, 0)
    for _ in range(STARTING_SKILL_POINTS):
        ranks[random.choice([skill for skill, rank in ranks.items() if rank < len(RANKS) - 1])] += 1
    return {"skills": {skill: RANKS[rank] for skill, rank in ranks.items()}}


def starting_sheet(random, tag):
    """A new character: up to two techniques of their own, and the rest from the book."""
    known = [random_custom(random, f"{tag}{number}") for number in range(random.randrange(3))]
    while len(known) < STARTING_TECHNIQUES:
        slug = random.choice(LEARNED)
        if slug not in known and all(needed in known for needed in CATALOGUE[slug].requires):
            known.append(slug)
    return bare_sheet(random, tag) | {"techniques": known}


# Each kind of build, with how many fight on a side.
KINDS = {
    "bare": (bare_sheet, 1),
    "starting": (starting_sheet, 1),
    "full": (random_sheet, 1),
    "teams": (random_sheet, 2),
}


def mirror(game, sheets, levels):
    """The same team on both sides. Each side is named after its level, and the first goes first."""
    lineup = [
        Entrant(f"{level}{place}", f"{level} {place}", level, sheet)
        for level in levels
        for place, sheet in enumerate(sheets)
    ]
    return Matchup(game.key, lineup, {level: level for level in levels})


def contest(levels, make_sheet, size, seeds, game=RULESET):
    """Two fights for each seed's builds, with the seats swapped."""
    tally = Tally()
    for seed in seeds:
        random = Random(seed)
        sheets = [make_sheet(random, f"art{place}x") for place in range(size)]
        for number, seats in enumerate((levels, levels[::-1])):
            tally.add(Bout(mirror(game, sheets, seats), seed, number).tally())
    return tally
