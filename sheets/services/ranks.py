"""Spending Skill Points on ranks."""

from collections.abc import Mapping
from itertools import count

from django.db import transaction

from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets import skills
from sheets.loading import load, rows_of
from sheets.models import Character, RankPurchase
from sheets.services import ledger, locks
from sheets.services.npcs import audit_npc


@transaction.atomic
def set_rank(*, character: Character, by: User, skill: str, rank: int) -> None:
    """Move one skill to a rank, from 0 to 8. Naming the rank, not a step, makes a double click harmless."""
    character = locks.playing(character=character, by=by)
    load([character], "rank_purchases")
    if not may_lower(character) and 0 <= rank < skills.ranks(character)[skill]:
        raise Denied("An approved character keeps the ranks that they have bought. Ask a GM for a respec.")
    with ledger.Books(ledger.Cause(by=by)) as books:
        rewrite(books, character, {skill: rank})
    audit_npc(character, by, f"Set {SKILLS[skill]} to {RANKS[rank]} for")


def may_lower(character: Character) -> bool:
    """R4: a build is free to change until a GM has approved it."""
    return character.is_npc or not character.approved


def require_skill(skill: str) -> None:
    if skill not in SKILLS:
        raise Denied(f"Choose one of {', '.join(SKILLS.values())}.", "skill")


def checked(character: Character, ranks: Mapping[str, int]) -> dict[str, int]:
    """All five ranks once these have changed, if the character's points and slots allow it."""
    if not skills.has_skills(character):
        raise Denied("This game has no skills to buy.")
    for skill, rank in ranks.items():
        require_skill(skill)
        if not 0 <= rank < len(RANKS):
            raise Denied("Ranks run from none to Z.", "rank")
    now = skills.ranks(character)
    new = {skill: ranks.get(skill, now[skill]) for skill in SKILLS}
    if character.is_npc:
        return new
    if (cost := sum(new.values())) > character.skill_points:
        raise Denied(f"That takes {cost} Skill Points, and {character} has {character.skill_points}.")
    wits = new["intelligence"]
    if wits < now["intelligence"] and (used := character.slots.count()) > skills.slots_at(wits):
        raise Denied(
            f"{character} uses {used} technique slots. Forget a technique before lowering Intelligence."
        )
    return new


def rewrite(books: ledger.Books, character: Character, ranks: Mapping[str, int]) -> None:
    """Buy and sell back ranks of a locked character until these skills stand as given."""
    bought = rows_of(character, "rank_purchases")
    new, now = checked(character, ranks), skills.ranks(character)
    for purchase in [purchase for purchase in bought if purchase.rank > new[purchase.skill]]:
        books.drop(purchase)
    spent = {purchase.point for purchase in bought}
    unspent = (point for point in count(1) if point not in spent)
    for skill in SKILLS:
        for rank in range(now[skill] + 1, new[skill] + 1):
            books.add(RankPurchase(character=character, skill=skill, rank=rank, point=next(unspent)))
    if moves := describe(now, new):
        books.note(character, moves)


def describe(old: Mapping[str, int], new: Mapping[str, int]) -> str:
    moved = (skill for skill in SKILLS if new[skill] != old[skill])
    return ", ".join(f"{SKILLS[skill]} {RANKS[old[skill]]} → {RANKS[new[skill]]}" for skill in moved)
