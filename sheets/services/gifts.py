"""Handing Zeni, Dragon Balls and items to another character."""

from collections.abc import Sequence

from django.db import transaction

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify
from sheets.loading import load, rows_of
from sheets.models import Account, Character, GearKind, Holding
from sheets.services import asking, ledger, locks
from sheets.skills import has_skills
from sheets.whereabouts import place_of
from techniques.kinds import Kind, register
from techniques.models import Submission


def require_meeting(first: Character, second: Character) -> None:
    """What it takes for anything to pass between two locked characters."""
    if first == second:
        raise Denied("Choose another character.", "to")
    for character in (first, second):
        locks.require_in_play(character)
        if not has_skills(character):
            raise Denied(f"{character} plays another game.", "to")
        locks.require_moved_on(character)


def face_to_face(first: Character, second: Character) -> tuple[Character, Character]:
    """Lock two characters for what cannot pass between the living Universe and the Afterlife."""
    first, second = pair = locks.lock_all([first, second])
    require_meeting(first, second)
    load(pair, "location")
    if first.location != second.location and place_of(first).realm != place_of(second).realm:
        raise Denied("Nothing passes between the living Universe and the Afterlife.", "to")
    return first, second


def one_account(first: Character, second: Character) -> bool:
    """Favours between these need a GM, so that nobody farms throwaway characters."""
    return first.owner_id is not None and first.owner_id == second.owner_id


def announce(*, giver: Character, taker: Character, by: User, text: str) -> None:
    if giver.is_npc:
        audit(by=by, action=text, url=taker.get_absolute_url(), owners=[taker.owner_id])
    if taker.owner and taker.owner != by:
        notify(user=taker.owner, topic=Topic.NEWS, text=f"{text}.", url=taker.get_absolute_url())


@transaction.atomic
def give(
    *,
    character: Character,
    by: User,
    to: Character,
    zeni: int = 0,
    dragon_balls: int = 0,
    things: Sequence[int] = (),
    note: str = "",
) -> Submission | None:
    """`things` are ids of holdings. Returns the request, if the gift has to wait for a GM."""
    locks.require_player(character, by)
    giver, taker = face_to_face(character, to)
    holdings = _checked(giver, zeni, dragon_balls, things)
    listed = _listed(zeni, dragon_balls, holdings)
    if one_account(giver, taker):
        return asking.ask(
            kind=GIFT,
            character=giver,
            by=by,
            wish=f"give {listed} to {taker}",
            data={"to": taker.pk, "zeni": str(zeni), "dragon_balls": dragon_balls, "things": sorted(things)},
            facts=[("Gift", listed), ("To", f"{taker}, of the same account")],
            about=f"to {taker.pk}",
            note=note,
        )
    _hand_over(giver, taker, zeni, dragon_balls, holdings, by)
    announce(
        giver=giver, taker=taker, by=by, text=f"{giver} gave {taker} {listed}" + f": “{note}”" * bool(note)
    )
    return None


def _approve(submission: Submission) -> None:
    gift = submission.data
    giver, taker = face_to_face(Character(pk=submission.character_id), Character(pk=gift["to"]))
    zeni, dragon_balls = int(gift["zeni"]), gift["dragon_balls"]
    holdings = _checked(giver, zeni, dragon_balls, gift["things"])
    _hand_over(giver, taker, zeni, dragon_balls, holdings, submission.judge)


GIFT = register(Kind("gift", "Gift within one account", _approve, asking.facts))


def _checked(giver: Character, zeni: int, dragon_balls: int, things: Sequence[int]) -> list[Holding]:
    for account, amount in ((Account.ZENI, zeni), (Account.DRAGON_BALLS, dragon_balls)):
        has = getattr(giver, account)
        if not 0 <= amount <= has:
            raise Denied(f"{giver} has {has:,} {account.label} to give.", account.value)
    chosen = set(things)
    held = rows_of(giver, "holdings") if chosen else []
    holdings = [holding for holding in held if holding.pk in chosen and holding.gear.kind == GearKind.ITEM]
    if len(holdings) < len(chosen):
        raise Denied(f"{giver} no longer has one of those items.", "things")
    for holding in holdings:
        if holding.conjured_by_id == giver.pk:
            raise Denied(f"A materialized {holding} could be called back, so it makes no gift.", "things")
    if not (zeni or dragon_balls or holdings):
        raise Denied("Choose something to give.")
    return holdings


def _listed(zeni: int, dragon_balls: int, holdings: list[Holding]) -> str:
    amounts = [f"{zeni:,} Zeni"] * bool(zeni)
    amounts += [f"{dragon_balls} Dragon Ball{'s' * (dragon_balls > 1)}"] * bool(dragon_balls)
    return ", ".join([*amounts, *map(str, holdings)])


def _hand_over(
    giver: Character, taker: Character, zeni: int, dragon_balls: int, holdings: list[Holding], by: User | None
) -> None:
    with ledger.Books(ledger.Cause(f"A gift from {giver} to {taker}", by)) as books:
        for account, amount in ((Account.ZENI, zeni), (Account.DRAGON_BALLS, dragon_balls)):
            books.transfer(giver, taker, account, amount)
        for holding in holdings:
            books.hand_over(holding, taker)
