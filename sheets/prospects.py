"""What the coming Quarters hold for a character."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from dragonworld.world.calendar import following_turn, quarter_name
from dragonworld.world.models import User, World
from dragonworld.world.roles import Anyone
from sheets import access
from sheets.models import Character

QUARTERS_AHEAD = 4


@dataclass(frozen=True)
class Quarter:
    name: str
    begins: datetime | None
    events: list[tuple[Character, str]]


def prospects(character: Character, world: World) -> list[tuple[int, str]]:
    """Each with the Quarter at whose beginning it happens, soonest first. Load wounds and the Activity."""
    found = [(w.heals_at, f"The {w.get_limb_display()} heals") for w in character.wounds.all() if w.heals_at]
    if activity := getattr(character, "activity", None):
        found.append((activity.ends_at, f"Finishes “{activity}”"))
    if character.hp_lost or character.ki_lost:
        found.append((world.quarter + 1, "HP and Ki return"))
    for through, text in (
        (character.recovering_through, "Has recovered, and may Challenge again"),
        (character.protected_through, "May be Challenged again"),
    ):
        if through is not None and through >= world.quarter:
            found.append((through + 1, text))
    return sorted((max(quarter, world.quarter + 1), text) for quarter, text in found)


def coming(world: World, user: Anyone) -> list[Quarter]:
    """The next few Quarters, and any later ones that hold something for this person's characters."""
    events = defaultdict(list)
    if isinstance(user, User):
        own = access.in_the_world().filter(owner=user).select_related("activity").defer("story")
        for character in own.order_by("name").prefetch_related("wounds"):
            for quarter, text in prospects(character, world):
                events[quarter].append((character, text))
    shown = {*range(world.quarter + 1, world.quarter + 1 + QUARTERS_AHEAD), *events}
    quarters, begins = [], world.next_quarter_at
    for quarter in range(world.quarter + 1, max(shown) + 1):
        if quarter in shown:
            quarters.append(Quarter(quarter_name(world, quarter), begins, events[quarter]))
        begins = begins and following_turn(world, begins)
    return quarters
