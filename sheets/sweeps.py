"""Changing one thing on a fighter's sheet, step by step, for the matchup lab."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct

from dragonworld.rules.asks import Number
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.gear import MOST_POWER
from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS, Sheet
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.numbers import short
from techniques.services.drafts import drafts_of
from techniques.texts import Text

Values = Mapping[str, Any]

MOST_POINTS = 9
POWER_LEVEL = Number(
    name="power_level", label="Power Level", least=1, most=MOST_POWER, default=Sheet().power_level
)


class Scale(Struct, frozen=True, tag="scale", tag_field="kind"):
    """A number on the sheet, from `low` to `high`. Left out, they are half and twice what it is."""

    fighter: str
    number: str = POWER_LEVEL.name
    low: int | None = None
    high: int | None = None


class MovedRanks(Struct, frozen=True, tag="ranks", tag_field="kind"):
    """Ranks taken from one skill and given to another, one at a time."""

    fighter: str
    source: str
    target: str


class Swap(Struct, frozen=True, tag="swap", tag_field="kind"):
    """One technique, or an empty slot, and each of some others in its place."""

    fighter: str
    replaced: str
    replacements: list[str]


class Step(Struct, frozen=True):
    label: str
    tick: str  # the label, short enough for an axis
    place: float  # along that axis, from 0 to 1
    sheet: dict[str, Any]


Sweep = Scale | MovedRanks | Swap
Steps = list[Step]


def kinds_of(game: str) -> dict[str, str]:
    """The sweeps that a game's sheets allow: each one's label, by its tag."""
    kinds = {}
    if numbers := numbers_of(game):
        kinds["scale"] = "A number" if len(numbers) > 1 else next(iter(numbers.values())).label
    if game == DEFAULT_GAME:
        kinds["ranks"] = "A rank moved"
    if games()[game].technique_asks:
        kinds["swap"] = "A technique swapped"
    return kinds


def skills_on(sheet: Values) -> dict[str, str]:
    """Each skill's name and rank, by its key."""
    return {key: f"{name} ({sheet.get('skills', {}).get(key, 'none')})" for key, name in SKILLS.items()}


def numbers_of(game: str) -> dict[str, Number]:
    asks = [POWER_LEVEL] if game == DEFAULT_GAME else games()[game].sheet_asks
    return {ask.name: ask for ask in asks if isinstance(ask, Number)}


def known_techniques(sheet: Values) -> dict[str, str]:
    """Their names, by id."""
    return dict(
        (known, CATALOGUE[known].name) if isinstance(known, str) else (known["id"], known["name"])
        for known in sheet.get("techniques", ())
    )


def learnable(game: str, by: User) -> dict[str, tuple[str, str | dict[str, Any]]]:
    """A person's drafts and the book's techniques: by a key, each one's name and how a sheet lists it."""
    found: dict[str, tuple[str, str | dict[str, Any]]] = {}
    for draft in drafts_of(by).filter(game=game):
        found[f"draft-{draft.pk}"] = (draft.name, Text.written(draft).in_slot(0))
    if game == DEFAULT_GAME:
        found |= {slug: (entry.name, slug) for slug, entry in sorted(CATALOGUE.items()) if entry.slots}
    return found


def rungs(low: int, high: int) -> list[int]:
    """Evenly spaced by ratio, since that is what Power Levels are compared by."""
    last = MOST_POINTS - 1
    if high - low <= last or low < 1:
        return sorted({low + (high - low) * step // last for step in range(MOST_POINTS)})
    found = {low, high}
    for step in range(1, last):
        rung = round(low * Fraction(math.exp((math.log(high) - math.log(low)) * step / last)))
        found.add(min(high, max(low, round(rung, min(0, 3 - len(str(rung)))))))
    return sorted(found)


def brief(number: int) -> str:
    """Three figures at most. It is rounded before its unit is chosen, so that 999,999 is 1M."""
    number = round(number, 3 - len(str(abs(number))))
    if number >= 10**15:
        return f"{number:.0e}".replace("+", "")
    size = (len(str(abs(number))) - 1) // 3
    return f"{number / 1000**size:.3g}{' kMBT'[size].strip()}"


def scaled(sweep: Scale, game: str, sheet: Values) -> tuple[str, Steps]:
    if (ask := numbers_of(game).get(sweep.number)) is None:
        raise Denied("Choose one of the sheet's numbers.", "number")
    now = sheet.get(ask.name) or ask.default or ask.least
    low = max(ask.least, now // 2) if sweep.low is None else sweep.low
    high = min(ask.most, max(now * 2, low + 2)) if sweep.high is None else sweep.high
    for field, value in (("low", low), ("high", high)):
        if not ask.least <= value <= ask.most:
            raise Denied(f"{ask.label} goes from {short(ask.least)} to {short(ask.most)}.", field)
    if low == high:
        raise Denied(f"Give two different numbers. Both are {short(low)}.", "high")
    values = rungs(*sorted((low, high)))
    places = [index / (len(values) - 1) for index in range(len(values))]
    return ask.label, [
        Step(short(value), brief(value), place, {**sheet, ask.name: value})
        for value, place in zip(values, places, strict=True)
    ]


def moved(sweep: MovedRanks, game: str, sheet: Values) -> tuple[str, Steps]:
    source, target = sweep.source, sweep.target
    if game != DEFAULT_GAME:
        raise Denied("Only Dragon World's sheets have ranks.", "sweep")
    if source == target or not {source, target} <= SKILLS.keys():
        raise Denied("Choose two different skills.", "target")
    skills = sheet.get("skills", {})
    giving, taking = (RANKS.index(skills.get(skill, "none")) for skill in (source, target))
    if not giving:
        raise Denied(f"They have no rank of {SKILLS[source]} to move.", "source")
    if not (most := min(giving, len(RANKS) - 1 - taking)):
        raise Denied(f"Their {SKILLS[target]} can go no higher.", "target")
    steps = []
    for count in range(most + 1):
        ranks = {source: RANKS[giving - count], target: RANKS[taking + count]}
        label = ", ".join(f"{SKILLS[skill]} {rank}" for skill, rank in ranks.items())
        steps.append(Step(label, str(count), count / most, {**sheet, "skills": skills | ranks}))
    return f"ranks moved from {SKILLS[source]} to {SKILLS[target]}", steps


def swapped(sweep: Swap, game: str, sheet: Values, by: User) -> tuple[str, Steps]:
    known, offered, keys = known_techniques(sheet), learnable(game, by), [*dict.fromkeys(sweep.replacements)]
    if sweep.replaced and sweep.replaced not in known:
        raise Denied("They do not have that technique.", "replaced")
    if not 0 < len(keys) < MOST_POINTS or not offered.keys() >= set(keys):
        raise Denied(f"Choose 1 to {MOST_POINTS - 1} techniques to try.", "replacements")
    for key in known.keys() & keys:
        raise Denied(f"They already have {known[key]}.", "replacements")
    kept = [one for id, one in zip(known, sheet.get("techniques", ()), strict=True) if id != sweep.replaced]
    versions = [(known.get(sweep.replaced, "Nothing more"), {**sheet})]
    versions += [(offered[key][0], {**sheet, "techniques": [*kept, offered[key][1]]}) for key in keys]
    steps = [
        Step(f"{number}. {name}", str(number), (number - 0.5) / len(versions), version)
        for number, (name, version) in enumerate(versions, 1)
    ]
    return f"technique in place of {known[sweep.replaced]}" if sweep.replaced else "added technique", steps


def steps_of(sweep: Sweep, game: str, sheet: Values, by: User) -> tuple[str, Steps]:
    """What is swept, in words that follow a fighter's name, and its steps."""
    if isinstance(sweep, Scale):
        return scaled(sweep, game, sheet)
    return moved(sweep, game, sheet) if isinstance(sweep, MovedRanks) else swapped(sweep, game, sheet, by)
