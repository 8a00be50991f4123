"""Reincarnation and Retirement. Each ends a character for good."""

from django.db import transaction

from dragonworld.rules.dragon_world.aftermath import successor_gain
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets import inheritance
from sheets.loading import load
from sheets.models import Account, Character, Life, Offer
from sheets.services import asking, characters, custom_techniques, gifts, growth, ledger, locks, offers
from sheets.services.filling import Filling
from techniques.kinds import Kind, register
from techniques.models import Submission
from techniques.services import queue

Newcomer = Character | str  # one that the player has begun to build, or the name for one
LEARNING = (Account.EXP, Account.BONUS_EXP)


@transaction.atomic
def reincarnate(*, character: Character, by: User, heir: Newcomer) -> Character:
    """R153. Zeni in hand, Dragon Balls and items with no price are left behind."""
    with Filling(ledger.Cause(by=by)) as books:
        old, new = _with_newcomer(books, character, by, heir, Life.SLAIN)
        books.cause = ledger.Cause(f"{old} is reincarnated as {new}", by)
        rebirth = inheritance.rebirth(old)
        books.set_to(new, Account.POWER_LEVEL, old.power_level)
        _pass_on(books, old, new, LEARNING)
        for item in rebirth.sold:
            books.remove(item)
        books.change(new, Account.EXP, rebirth.exp, f"For {old}'s techniques")
        books.change(new, Account.ZENI, rebirth.zeni, f"For {old}'s items")
        _leave(books, old, Life.REINCARNATED, new)
    return new


@transaction.atomic
def retire(*, character: Character, by: User, heir: Newcomer | None) -> Character | None:
    """R154, in favour of a new character or of nobody."""
    with Filling(ledger.Cause(by=by)) as books:
        if heir is None:
            old = locks.playing(character=character, by=by)
            _require_ready(old, Life.ALIVE)
            _leave(books, old, Life.RETIRED, None)
            return None
        old, new = _with_newcomer(books, character, by, heir, Life.ALIVE)
        _succeed(books, old, new, old.power_level)
    return new


@transaction.atomic
def name_successor(*, character: Character, by: User, successor: Character) -> Submission | None:
    """Retire in favour of a character in play, once their player agrees or, within one account, a GM does.
    Returns the request in that case."""
    locks.require_player(character, by)
    old, new = locks.lock_all([character, successor])
    _require_successor(old, new)
    if gifts.one_account(old, new):
        old.offers_made.filter(kind=Offer.Kind.SUCCESSION).delete()
        return asking.ask(
            kind=RETIREMENT,
            character=old,
            by=by,
            wish=f"retire, with {new} as successor",
            data={"to": new.pk},
            facts=[
                ("Successor", f"{new}, of the same account"),
                ("Gains", "A quarter more Power Level, and all Zeni, items and EXP"),
            ],
        )
    queue.drop(submissions=Submission.objects.filter(kind=RETIREMENT.key, character_id=old.pk))
    offers.make(offers=[Offer(kind=Offer.Kind.SUCCESSION, host=old, guest=new)], by=by)
    return None


@transaction.atomic
def accept(*, offer: Offer, by: User) -> None:
    offers.require_guest(offer, by)
    (held,) = offers.held(offer)
    _hand_on(held.host, held.guest, by)
    offers.tell([(held.host, f"{held.host} has retired, and {held.guest} carries on.")], but=by)


def _approve(submission: Submission) -> None:
    old, new = locks.lock_all([Character(pk=submission.character_id), Character(pk=submission.data["to"])])
    _hand_on(old, new, submission.judge, asked=submission)


RETIREMENT = register(Kind("retirement", "Retirement within one account", _approve, asking.facts))


def _require_ready(old: Character, life: Life) -> None:
    locks.require_in_world(old)
    locks.require_in_play(old)
    if old.is_npc:
        raise Denied("An NPC leaves nothing to an heir. Delete it instead.")
    if old.life != life:
        raise Denied(
            "Only the living retire." if life == Life.ALIVE else "Reincarnation is chosen upon death."
        )


def _with_newcomer(
    books: ledger.Books, old: Character, by: User, heir: Newcomer, life: Life
) -> tuple[Character, Character]:
    old, *built = locks.lock_all([old] if isinstance(heir, str) else [old, heir])
    locks.require_player(old, by)
    _require_ready(old, life)
    if isinstance(heir, str):
        characters.enrol(books, built := [Character(name=heir, alignment=old.alignment)])
    elif heir not in inheritance.newcomers(by.pk):
        raise Denied(f"{built[0]} is not a new character of yours.", "heir")
    else:  # What they inherit is their starting Power Level, so a wish for another must not add to it.
        queue.drop(submissions=queue.waiting().filter(kind=growth.grant_power.key, character_id=heir.pk))
    return old, built[0]


def _require_successor(old: Character, new: Character) -> None:
    _require_ready(old, Life.ALIVE)
    gifts.require_meeting(old, new)
    if new.was_successor:
        raise Denied(f"{new} has been a successor already, and nobody is one twice.", "successor")
    if new.is_npc:
        raise Denied("A successor is a player's character.", "successor")


def _hand_on(old: Character, new: Character, by: User | None, asked: Submission | None = None) -> None:
    """Retire in favour of a character in play. Both are locked."""
    _require_successor(old, new)
    with Filling(ledger.Cause(by=by)) as books:
        _succeed(books, old, new, new.power_level + successor_gain(new.power_level), asked)


def _succeed(
    books: Filling, old: Character, new: Character, power_level: int, asked: Submission | None = None
) -> None:
    books.cause = ledger.Cause(f"{old} retires, and {new} carries on", books.cause.by)
    load([old, new], "slots", "holdings")
    books.set_to(new, Account.POWER_LEVEL, power_level)
    _pass_on(books, old, new, (Account.ZENI, Account.DRAGON_BALLS, *LEARNING))
    for item in inheritance.items_of(old):
        books.hand_over(item, new)
    custom_techniques.copy_all(books, source=old, target=new)
    books.set(new, was_successor=True)
    _leave(books, old, Life.RETIRED, new, asked)


def _pass_on(books: ledger.Books, old: Character, new: Character, accounts: tuple[Account, ...]) -> None:
    for account in accounts:
        books.transfer(old, new, account, getattr(old, account))


def _leave(
    books: ledger.Books, old: Character, life: Life, heir: Character | None, asked: Submission | None = None
) -> None:
    books.set(old, life=life, successor=heir)
    books.note(old, life.label)
    characters.withdraw(books, old)
    if requests := [request.pk for request in queue.news_for(old.pk) if request != asked]:
        queue.drop(submissions=Submission.objects.filter(pk__in=requests))
