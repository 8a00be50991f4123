"""A custom technique's worth, beside that of its character's other attacks."""

import json
from functools import lru_cache

from msgspec import Struct

from dragonworld.rules.dragon_world.house import House, read_house
from dragonworld.rules.dragon_world.odds.worth import Worth, worths
from dragonworld.rules.dragon_world.sheet import read_sheet
from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.models import World
from dragonworld.world.services import worlds
from sheets.entrants import sheet_of, with_build
from sheets.models import Character
from techniques.texts import Text

DEFENSES = DRS = range(41)
USUAL_DEFENSE = 12  # that of Mobility C
STAND_IN = {"skills": {"combat": "C"}}  # for a draft, which has no character yet


class Comparison(Struct, frozen=True, eq=False):
    """It is shared by all who ask the same."""

    technique: Worth
    ranked: list[Worth]  # all of them, the most damage per Ki first, and last those that cost none


def compare(
    *, text: Text, character: Character | None, world: World, defense: int, dr: int
) -> Comparison | None:
    """None if the technique has no odds. The caller sees to it that the character may be read."""
    if text.game != DEFAULT_GAME:
        return None
    sheet = sheet_of(with_build(character)) if character else STAND_IN
    own = text.in_slot(0)
    others = [
        one for one in sheet.get("techniques", ()) if isinstance(one, str) or one | {"id": own["id"]} != own
    ]
    house = read_house(worlds.house_rules(world, text.game))
    return _compared(json.dumps(sheet | {"techniques": [own, *others]}), own["id"], house, defense, dr)


@lru_cache(maxsize=256)
def _compared(sheet: str, id: str, house: House, defense: int, dr: int) -> Comparison | None:
    found = worths(read_sheet(json.loads(sheet)), house, defense, dr)
    technique = next((worth for worth in found if worth.id == id), None)
    return Comparison(technique, sorted(found, key=lambda worth: -(worth.per_ki or 0))) if technique else None
