"""Reincarnation and Retirement. Each ends a character for good."""

from django.db import transaction

from dragonworld.rules.dragon_world.aftermath import successor_gain
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets import inheritance
from sheets.models import Account, Activity, Character, Life, Offer
from sheets.services import asking, characters, custom_techniques, gifts, ledger, locks, offers
from techniques.kinds import Kind, register
from techniques.models import Submission
from techniques.services import queue

Newcomer = Character | str  # one that the player has begun to build, or the name for one
LEARNING = (Account.EXP, Account.BONUS_EXP)


@transaction.atomic
def reincarnate(*, character: Character, by: User, heir: Newcomer) -> Character:
    """R153. Zeni in hand, Dragon Balls and items with no price are left behind."""
    old, new = _with_newcomer(character, by, heir, Life.SLAIN)
    cause = ledger.Cause(f"{old} is reincarnated as {new}", by)
    rebirth = inheritance.rebirth(old)
    ledger.set_to(character=new, account=Account.POWER_LEVEL, value=old.power_level, cause=cause)
    _pass_on(old, new, LEARNING, cause)
    for item in rebirth.sold:
        ledger.remove(holding=item, cause=cause)
    for account, amount, source in (
        (Account.EXP, rebirth.exp, "techniques"),
        (Account.ZENI, rebirth.zeni, "items"),
    ):
        ledger.change(
            character=new, account=account, amount=amount, cause=ledger.Cause(f"For {old}'s {source}", by)
        )
    _leave(old, Life.REINCARNATED, new, cause)
    return new


@transaction.atomic
def retire(*, character: Character, by: User, heir: Newcomer | None) -> Character | None:
    """R154, in favour of a new character or of nobody."""
    if heir is None:
        old = locks.playing(character=character, by=by)
        _require_ready(old, Life.ALIVE)
        _leave(old, Life.RETIRED, None, ledger.Cause(by=by))
        return None
    old, new = _with_newcomer(character, by, heir, Life.ALIVE)
    _succeed(old, new, old.power_level, by)
    return new


@transaction.atomic
def name_successor(*, character: Character, by: User, successor: Character) -> Submission | None:
    """Retire in favour of a character in play, once their player agrees or, within one account, a GM does.
    Returns the request in that case."""
    locks.require_player(character, by)
    old, new = _with_successor(character, successor)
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
    old, new = _with_successor(held.host, held.guest)
    _succeed(old, new, _raised(new), by)
    offers.tell(old, f"{old} has retired, and {new} carries on.", but=by)


def _approve(submission: Submission) -> None:
    old, new = _with_successor(Character(pk=submission.character_id), Character(pk=submission.data["to"]))
    assert submission.judge
    _succeed(old, new, _raised(new), submission.judge, asked=submission)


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


def _with_newcomer(old: Character, by: User, heir: Newcomer, life: Life) -> tuple[Character, Character]:
    old, *built = locks.lock_all([old] if isinstance(heir, str) else [old, heir])
    locks.require_player(old, by)
    _require_ready(old, life)
    if isinstance(heir, str):
        return old, characters.create(by=by, name=heir, alignment=old.alignment)
    if not inheritance.newcomers(by).filter(pk=heir.pk).exists():
        raise Denied(f"{built[0]} is not a new character of yours.", "heir")
    return old, built[0]


def _with_successor(old: Character, new: Character) -> tuple[Character, Character]:
    old, new = gifts.meet(old, new)
    _require_ready(old, Life.ALIVE)
    if new.was_successor:
        raise Denied(f"{new} has been a successor already, and nobody is one twice.", "successor")
    if new.is_npc:
        raise Denied("A successor is a player's character.", "successor")
    return old, new


def _raised(successor: Character) -> int:
    return successor.power_level + successor_gain(successor.power_level)


def _succeed(
    old: Character, new: Character, power_level: int, by: User, asked: Submission | None = None
) -> None:
    cause = ledger.Cause(f"{old} retires, and {new} carries on", by)
    ledger.set_to(character=new, account=Account.POWER_LEVEL, value=power_level, cause=cause)
    _pass_on(old, new, (Account.ZENI, Account.DRAGON_BALLS, *LEARNING), cause)
    for item in inheritance.items_of(old):
        ledger.hand_over(holding=item, taker=new, cause=cause)
    custom_techniques.copy_all(source=old, target=new, by=by)
    new.was_successor = True
    new.save(update_fields=["was_successor"])
    _leave(old, Life.RETIRED, new, cause, asked)


def _pass_on(old: Character, new: Character, accounts: tuple[Account, ...], cause: ledger.Cause) -> None:
    for account in accounts:
        ledger.transfer(giver=old, taker=new, account=account, amount=getattr(old, account), cause=cause)


def _leave(
    old: Character, life: Life, heir: Character | None, cause: ledger.Cause, asked: Submission | None = None
) -> None:
    old.life, old.successor = life, heir
    old.save(update_fields=["life", "successor"])
    ledger.note(character=old, what=life.label, cause=cause)
    Activity.objects.filter(character=old).delete()
    offers.forget(old)
    requests = Submission.objects.filter(character_id=old.pk)
    queue.drop(submissions=requests.exclude(pk=asked.pk) if asked else requests)
