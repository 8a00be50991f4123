"""What a study has found so far."""

import math
from itertools import accumulate

import msgspec
from msgspec import Struct

from battles.lab.records import BLUE, DRAW, RED, SIDES, Design, Fighter, Point
from battles.models import Study
from dragonworld.rules.simulation import Tally, Usage

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations
FAIR = (0.4, 0.6)
LEADS = {0.85: "dominates", 0.6: "is favoured", 0.5: "has the edge"}
FEWEST_TO_COMPARE = 10  # fights with a move, and fights without it
MOST_MOVES = 8  # listed for each fighter


class Rate(Struct, frozen=True):
    """A share of the fights, with its 95% Wilson interval."""

    value: float
    low: float
    high: float


def rate(count: int, fights: int) -> Rate:
    if not fights:
        return Rate(0, 0, 1)
    middle = (count + Z**2 / 2) / (fights + Z**2)
    reach = Z * math.sqrt(count * (fights - count) / fights + Z**2 / 4) / (fights + Z**2)
    return Rate(count / fights, middle - reach if count else 0, middle + reach if count < fights else 1)


class Move(Struct, frozen=True):
    name: str
    uses: float  # a fight
    damage: float  # a fight
    share: float  # of the fighter's damage
    wins_with: float | None  # None until enough fights were played with it and without it
    wins_without: float | None


class Repertoire(Struct, frozen=True):
    fighter: Fighter
    moves: list[Move]


class Result(Struct, frozen=True):
    """At one point."""

    point: Point
    fights: int
    rates: dict[str, Rate]  # by side, and of draws
    verdict: str
    rounds: dict[int, int]  # how many fights lasted each number of rounds
    mean_rounds: float
    median_rounds: int
    rulings: int  # questions for a referee, each of which took the answer that is filled in


class Findings(Struct, frozen=True):
    design: Design
    results: list[Result]
    point: int  # which of them the rest is about
    repertoires: list[Repertoire]
    samples: list[str]  # the results of which a fight can be replayed


def verdict(tally: Tally) -> str:
    """By the fights that someone won, and only once the whole interval agrees."""
    red, blue = tally.wins.get(RED, 0), tally.wins.get(BLUE, 0)
    if tally.draws > red + blue:
        return "Mostly draws"
    share = rate(red, red + blue)
    if share.low >= FAIR[0] and share.high <= FAIR[1]:
        return "A fair fight"
    for side, least in ((RED, share.low), (BLUE, 1 - share.high)):
        for bar, lead in LEADS.items():
            if least > bar:
                return f"{side} {lead}"
    return "Too close to call" if share.high - share.low < 0.3 else "Too early to tell"


def result(point: Point, tally: Tally) -> Result:
    rates = {side: rate(tally.wins.get(side, 0), tally.fights) for side in SIDES}
    rates[DRAW] = rate(tally.draws, tally.fights)
    rounds = dict(sorted(tally.rounds.items()))
    passed = zip(rounds, accumulate(rounds.values()), strict=True)
    median = next((length for length, fights in passed if 2 * fights >= tally.fights), 0)
    return Result(
        point, tally.fights, rates, verdict(tally), rounds, tally.mean_rounds, median, tally.rulings
    )


def repertoire(fighter: Fighter, tally: Tally) -> Repertoire:
    """The moves that did the most damage, and then those that were used most."""
    used = list(tally.moves.get(fighter.id, {}).values())
    fights, wins, damage = tally.fights, tally.wins.get(fighter.side, 0), sum(one.damage for one in used)

    def move(usage: Usage) -> Move:
        others = fights - usage.fights
        comparable = min(usage.fights, others) >= FEWEST_TO_COMPARE
        return Move(
            usage.name,
            usage.uses / fights,
            usage.damage / fights,
            usage.damage / damage if damage else 0,
            usage.wins / usage.fights if comparable else None,
            (wins - usage.wins) / others if comparable else None,
        )

    used.sort(key=lambda usage: (-usage.damage, -usage.uses, usage.name))
    return Repertoire(fighter, [move(usage) for usage in used[:MOST_MOVES]])


def design_of(study: Study) -> Design:
    return msgspec.json.decode(study.design, type=Design)


def tallies_of(study: Study) -> list[Tally]:
    return msgspec.json.decode(study.tallies, type=list[Tally])


def findings(study: Study, point: int = 0) -> Findings:
    design, tallies = design_of(study), tallies_of(study)
    point = point if 0 <= point < len(tallies) else 0
    tally = tallies[point]
    return Findings(
        design,
        [result(*pair) for pair in zip(design.points, tallies, strict=True)],
        point,
        [repertoire(fighter, tally) for fighter in design.fighters],
        results_seen(tally),
    )


def results_seen(tally: Tally) -> list[str]:
    return [side for side in SIDES if tally.wins.get(side)] + [DRAW] * bool(tally.draws)
