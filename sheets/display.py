"""A sheet, arranged for its page."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import cycle
from typing import Any

from django.template.loader import render_to_string

from dragonworld.rules.dragon_world.sheet import PERKS, RANKS, SKILLS, Skills
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import games
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from sheets import senses, skills
from sheets.answers import effects_in_words
from sheets.entrants import sheet_of
from sheets.models import Character, Gear, GearKind, Holding
from sheets.services import belongings, mystic, ranks, slots

POOL = re.compile(r"(-?\d+) / (\d+)")
TONES = ("life", "energy", "shield", "fury")


@dataclass(frozen=True)
class Pip:
    rank: int
    name: str
    letter: str
    held: bool
    look: str
    open: bool  # it can be clicked


@dataclass(frozen=True)
class SkillRow:
    key: str
    label: str
    parent: str  # what it evolved from
    effect: str
    pips: str  # as HTML


@dataclass(frozen=True)
class Belonging:
    gear: Gear
    count: int
    effects: list[tuple[str, str]]
    broken: Holding | None
    repair_cost: int
    stowed: bool
    conjured: bool
    spare: Holding  # the copy to part with first


def build(character: Character, world: World, *, acts: bool) -> dict[str, Any]:
    """A Dragon World sheet. `acts` is whether the reader may change it now."""
    now, derived = skills.ranks(character), skills.skills_of(character)
    left = None if character.is_npc else character.skill_points - now.total()
    capacity = skills.capacity(character, world)
    effects = _effects(derived, capacity)

    def row(skill: str, label: str) -> SkillRow:
        lowest = 0 if ranks.may_lower(character) else now[skill] + 1
        highest = len(RANKS) if left is None else now[skill] + left
        evolved, offered = character.evolved.get(skill), range(lowest, min(highest + 1, len(RANKS)) * acts)
        pips = _pips(skill, evolved or label, now[skill], offered, for_good=not ranks.may_lower(character))
        return SkillRow(skill, evolved or label, label if evolved else "", effects[skill], pips)

    return {
        "skills": derived,
        "hp": max(derived.max_hp - character.hp_lost, 0),
        "ki": max(derived.max_ki - character.ki_lost, 0),
        "at_rest": partial(_at_rest, character),
        "points_left": left,
        "rows": [row(skill, label) for skill, label in SKILLS.items()],
        "capacity": capacity,
        "perks": [(letter, text, letter in derived.perks) for letter, text in PERKS.items()],
        "belongings": [_belonging(gear, held) for gear, held in character.held().items() if _is_listed(gear)],
        "awakens": slots.knows(character, mystic.AWAKEN) and not character.is_draft,
        "materializes": slots.knows(character, mystic.MATERIALIZE),
    }


def _at_rest(character: Character) -> list[tuple[str, int]]:
    """Base and Current Power Level, where belongings or wounds set them apart from the stored one."""
    base, current = senses.power_of(character)
    return [("Base", base)] * (base != character.power_level) + [("Current", current)] * (current != base)


@lru_cache(maxsize=2048)
def _pips(skill: str, label: str, now: int, offered: range, *, for_good: bool) -> str:
    """They are most of a sheet's markup, and come in few states."""
    pips = [_pip(rank, now, rank in offered) for rank in range(len(RANKS))]
    context = {"skill": skill, "label": label, "pips": pips, "for_good": for_good}
    return render_to_string("sheets/parts.html#pips", context)


def _pip(rank: int, now: int, open: bool) -> Pip:
    look = " ".join(["bought"] * (0 < rank <= now) + ["held"] * (rank == now))
    return Pip(rank, RANKS[rank], RANKS[rank] if rank else "–", rank == now, look, open)


def _effects(derived: Skills, capacity: int | None) -> dict[str, str]:
    room = f"{capacity} slots" if capacity else "Any number of slots"
    return {
        "combat": f"Attack +{derived.attack}",
        "mobility": f"Defense {derived.defense}",
        "ki_control": f"{derived.max_ki} Ki",
        "constitution": f"{derived.max_hp} HP",
        "intelligence": f"{room}, Ki costs −{derived.ki_discount}" if derived.ki_discount else room,
    }


def _is_listed(gear: Gear) -> bool:
    """A race that is only a name is shown under the character's own."""
    return gear.kind != GearKind.RACE or bool(gear.effects or gear.description)


def _belonging(gear: Gear, held: list[Holding]) -> Belonging:
    broken = min((h for h in held if h.needs_repair), key=belongings.repair_cost, default=None)
    return Belonging(
        gear=gear,
        count=len(held),
        effects=effects_in_words(gear),
        broken=broken,
        repair_cost=belongings.repair_cost(broken) if broken else 0,
        stowed=all(holding.stowed for holding in held),
        conjured=any(holding.conjured_by_id for holding in held),
        spare=broken or held[-1],
    )


def typed_sheet(character: Character, world: World) -> dict[str, Any]:
    """A sheet of one of the games whose numbers are typed in, without the lines that say nothing."""
    asks = games()[character.game].sheet_asks
    answers = [
        (ask.label, ask.spell(character.answers[ask.name]))
        for ask in asks
        if ask.name in character.answers and (character.answers[ask.name] or ask.default)
    ]
    derived = derived_values(character.game, sheet_of(character), world)
    figures = [(stat.label, f"{int(most):,}") for stat, _, most, _ in derived.get("pools", ())]
    figures += [(stat.label, stat.value) for stat in derived.get("stats", ())]
    return {"answers": answers, "headline": figures[:1], **derived}


def derived_values(game: str, sheet: dict[str, Any], world: World) -> dict[str, Any]:
    """The game's own figures. Those that read "30 / 50" are drawn as bars."""
    try:
        stats = games()[game].describe_sheet(sheet, worlds.house_rules(world, game))
    except Invalid as error:
        return {"fault": error.reason}
    pools = {stat: found for stat in stats if (found := POOL.fullmatch(stat.value.replace(",", "")))}
    return {
        "pools": [(stat, *pools[stat].groups(), tone) for stat, tone in zip(pools, cycle(TONES))],
        "stats": [stat for stat in stats if stat not in pools],
    }
