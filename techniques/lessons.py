"""What can be learned into a Dragon World character's slots."""

from dataclasses import dataclass
from functools import cache

from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Technique

TIERS = ("enhanced", "mastered")  # the sheet's keys for a teleport's second and third tier


@dataclass(frozen=True)
class Lesson:
    """A premade technique, or a further tier of a teleport, which takes a slot of its own (R11)."""

    slug: str
    name: str
    entry: Technique
    requires: tuple[str, ...]
    tier: int = 0

    @property
    def special(self) -> bool:
        return self.entry.kind not in (Kind.DEFENSE, Kind.UTILITY)


@cache
def lessons() -> dict[str, Lesson]:
    found = {}
    for entry in CATALOGUE.values():
        if entry.slots:
            found[entry.slug] = below = Lesson(entry.slug, entry.name, entry, entry.requires)
            for tier, word in enumerate(TIERS if entry.tiers else (), 1):
                slug = f"{entry.slug}-{word}"
                found[slug] = below = Lesson(slug, f"{entry.name} ({word})", entry, (below.slug,), tier)
    return found


def lessons_of(slug: str) -> list[Lesson]:
    """A technique's lesson and those of its tiers; none if it takes no slot."""
    return [lessons()[one] for one in (slug, *(f"{slug}-{word}" for word in TIERS)) if one in lessons()]


def depth(slug: str) -> int:
    """How many techniques lie under this one, so that prerequisites can be learned first."""
    below = lessons()[slug].requires if slug in lessons() else ()
    return max((1 + depth(one) for one in below), default=0)
