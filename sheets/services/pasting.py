"""Keeping what a forum post held."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.models import Character, TechniqueSlot
from sheets.services import custom_techniques, locks, slots
from techniques.forum.findings import Pasted
from techniques.lessons import depth
from techniques.services import drafts


@dataclass
class Kept:
    """Names, by what became of them."""

    learned: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    drafts: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def keep(*, chosen: Iterable[Pasted], by: User, character: Character | None = None) -> Kept:
    """Put each technique in the character's slots. A custom one that cannot go there becomes a draft."""
    if character:
        locks.require_editor(character, by)
    kept = Kept()
    for pasted in sorted(chosen, key=lambda pasted: depth(pasted.premade)):
        if character and (pasted.text or pasted.premade):
            try:
                (kept.learned if _place(pasted, character, by).learned else kept.waiting).append(pasted.name)
                continue
            except Denied as denied:
                kept.refusals.append(f"{pasted.name} is not on the sheet. {denied.reason}")
        if pasted.text:
            try:
                kept.drafts.append(drafts.save(by=by, text=pasted.text).name)
            except Denied as denied:
                kept.refusals.append(f"{pasted.name} was not saved. {denied.reason}")
    return kept


def _place(pasted: Pasted, character: Character, by: User) -> TechniqueSlot:
    if pasted.text:
        return custom_techniques.submit(character=character, by=by, text=pasted.text).slot
    return slots.learn(character=character, by=by, slug=pasted.premade)
