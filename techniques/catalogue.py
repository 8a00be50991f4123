"""The public catalogue: the book's techniques, the builder's parts, the Statuses and the perks."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from django.utils.text import slugify

from dragonworld.rules.dragon_world import custom
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Technique, Tier
from dragonworld.rules.dragon_world.sheet import PERKS

PERK_RULINGS = {
    "F": ["R41"],
    "E": ["R42"],
    "D": ["R43", "R166"],
    "C": ["R44"],
    "B": ["R45", "R46"],
    "A": ["R47"],
}


@dataclass(frozen=True)
class Entry:
    slug: str
    name: str
    group: str
    text: str
    rulings: tuple[str, ...]
    facts: tuple[tuple[str, str], ...] = ()
    tags: tuple[str, ...] = ()

    @cached_property
    def words(self) -> str:
        return _searchable(
            " ".join((self.name, self.group, self.text, *self.tags, *(v for _, v in self.facts)))
        )


@cache
def entries() -> dict[str, Entry]:
    parts = {
        ("Core type and targeting", "custom"): custom.CORES | custom.TARGETINGS,
        ("Main Effect", "main"): custom.MAIN_EFFECTS,
        ("Status option", "status"): custom.STATUS_OPTIONS,
        ("Status", "being"): custom.STATUSES,
    }
    book = sorted(
        CATALOGUE.values(), key=lambda technique: (list(Kind).index(technique.kind), technique.name)
    )
    found = [_technique(technique) for technique in book]
    for (group, prefix), menu in parts.items():
        found += [_part(f"{prefix}-{slug}", group, part) for slug, part in menu.items() if slug != "none"]
    for rank, text in PERKS.items():
        needs = (("Needs", f"Every skill at {rank} or higher"),)
        found.append(
            Entry(f"perk-{rank.lower()}", f"{rank} perk", "Perk", text, ("R3", *PERK_RULINGS[rank]), needs)
        )
    return {entry.slug: entry for entry in found}


@cache
def groups() -> dict[str, str]:
    return {slugify(entry.group): entry.group for entry in entries().values()}


def search(query: str = "", group: str = "") -> list[Entry]:
    """Entries that hold every word of the query, those named by it first."""
    words = _searchable(query[:200]).split()
    found = [
        entry
        for entry in entries().values()
        if groups().get(group, entry.group) == entry.group and all(word in entry.words for word in words)
    ]
    if words:
        found.sort(key=lambda entry: not all(word in _searchable(entry.name) for word in words))
    return found


def _searchable(text: str) -> str:
    return re.sub(r"\W+", " ", re.sub(r"['’]", "", text.casefold()))


def _technique(technique: Technique) -> Entry:
    facts = {
        "Action": technique.action,
        "Damage": technique.damage,
        "Cost": technique.cost,
        "Needs": ", ".join(CATALOGUE[slug].name for slug in technique.requires),
        **{tier.name: _reach(tier) for tier in technique.tiers},
    }
    return Entry(
        technique.slug,
        technique.name,
        technique.kind.value,
        technique.description,
        technique.rulings,
        tuple((label, value) for label, value in facts.items() if value),
        tuple(tag.value for tag in technique.tags if tag.value not in technique.kind.value),
    )


def _reach(tier: Tier) -> str:
    company = {0: "alone", 1: "with one passenger", None: "with any number of passengers"}[tier.passengers]
    trips = (
        f"{tier.trips} trip{'s' * (tier.trips != 1)} a Quarter" if tier.trips else "To a sensed Power Level"
    )
    return f"{trips}, {company}{', across dimensions' * tier.crosses}"


def _part(slug: str, group: str, part: custom.Part) -> Entry:
    chances = f"{part.chance}%, or {part.chance + 10}% on a Finisher"
    return Entry(
        slug, part.name, group, part.text, part.rulings, (("Chance", chances),) if part.chance else ()
    )
