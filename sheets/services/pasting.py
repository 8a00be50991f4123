"""Keeping what a forum post held."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import transaction

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.models import Character
from sheets.services import custom_techniques, ledger, slots
from sheets.services.filling import Filling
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
    kept, ordered = Kept(), sorted(chosen, key=lambda pasted: depth(pasted.premade))
    left = _place(ordered, character, by, kept) if character else ordered
    if texts := [pasted.text for pasted in left if pasted.text]:
        for text, draft in zip(texts, drafts.save_all(by=by, texts=texts), strict=True):
            if draft:
                kept.drafts.append(draft.name)
            else:
                kept.refusals.append(f"{text.name} was not saved. {drafts.FULL}")
    return kept


@transaction.atomic
def _place(chosen: Iterable[Pasted], character: Character, by: User, kept: Kept) -> list[Pasted]:
    """Returns those that were refused."""
    character, refused = slots.locked_for(character, by), []
    with Filling(ledger.Cause(by=by)) as filling:
        for pasted in chosen:
            try:
                if pasted.text:
                    slot = custom_techniques.write(filling, character, by=by, text=pasted.text).slot
                elif pasted.premade:
                    slot = slots.choose(filling, character, by=by, slug=pasted.premade)
                else:
                    continue
                (kept.learned if slot.learned else kept.waiting).append(pasted.name)
            except Denied as denied:
                kept.refusals.append(f"{pasted.name} is not on the sheet. {denied.reason}")
                refused.append(pasted)
    return refused
