"""Turning a stored character into what the rules read."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Any

from msgspec import to_builtins

from dragonworld.rules.moves import Entrant
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location
from sheets.loading import load
from sheets.models import Character, GearKind, Wound
from sheets.services import slots
from sheets.skills import has_skills, skills_of

KITS = {GearKind.FORM: "forms", GearKind.ITEM: "items", GearKind.TRAIT: "traits", GearKind.RACE: "traits"}


def load_builds(characters: Iterable[Character]) -> None:
    """All that these sheets list."""
    load(everyone := list(characters), "slots")
    load([each for each in everyone if has_skills(each)], "rank_purchases", "wounds", "holdings", "location")


def with_build(character: Character) -> Character:
    """A loaded copy, so that the caller's does not keep rows that may go stale."""
    load_builds([loaded := copy(character)])
    return loaded


def entrant_for(character: Character, id: str, side: str, *, rested: bool = False) -> Entrant:
    """`rested` gives back the HP and Ki lost this Quarter, as for a spar."""
    character = with_build(character)
    sheet = sheet_of(character)
    if has_skills(character) and not rested:
        skills = skills_of(character)
        if character.hp_lost >= skills.max_hp:  # R150
            raise Denied(f"{character} has no HP left until the next Quarter.")
        if character.hp_lost:
            sheet["hp"] = skills.max_hp - character.hp_lost
        if character.ki_lost:
            sheet["ki"] = max(skills.max_ki - character.ki_lost, 0)
    return Entrant(id, character.name, side, sheet)


def sheet_of(character: Character) -> dict[str, Any]:
    """The sheet of a rested character, without the keys that stand at their defaults."""
    techniques = slots.fight_techniques(character)
    if not has_skills(character):
        return {**character.answers, "techniques": techniques}
    sheet = {
        "power_level": character.power_level,
        "skills": to_builtins(skills_of(character)),
        "techniques": techniques,
        **slots.tiers(character),
        **kits(character),
        **wounds_of(character),
        "awakened": character.awakened,
        "afterlife": character.location and character.location.realm == Location.Realm.AFTERLIFE,
    }
    if character.suppressed_to is not None and slots.SUPPRESSION in techniques:
        sheet["suppressed"] = max(character.suppressed_to, 1)  # Nobody fights at 0.
    return {key: value for key, value in sheet.items() if value}


def wounds_of(character: Character) -> dict[str, list[str]]:
    return {kind.value: [w.limb for w in character.wounds.all() if w.kind == kind] for kind in Wound.Kind}


def kits(character: Character) -> dict[str, list[dict[str, Any]]]:
    """The forms, items and traits that go into a fight. A second copy adds only to a consumable's count."""
    ready = Counter(h.gear for h in character.holdings.all() if not (h.needs_repair or h.stowed))
    found: dict[str, list[dict[str, Any]]] = {}
    for gear, count in ready.items():
        entry = {"id": gear.slug, "name": gear.name, **gear.effects}
        if gear.is_consumable and count > 1:
            entry["count"] = count
        found.setdefault(KITS[GearKind(gear.kind)], []).append(entry)
    return found
