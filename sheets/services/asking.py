"""What every request about a character has in common: asking a GM, and paying the price that they name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dragonworld.rules.asks import Number
from dragonworld.rules.board import Stat
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.models import Account, Character
from sheets.services import ledger, locks
from techniques.kinds import Kind
from techniques.models import Submission
from techniques.services import queue

PRICE = tuple(
    Number(name=account.value, label=f"Price in {account.label}", least=0, most=10**15, default=0)
    for account in (Account.EXP, Account.BONUS_EXP, Account.ZENI)
)


def subject(character: Character, about: object = "") -> str:
    return f"character {character.pk} {about}".strip()


def ask(
    *,
    kind: Kind,
    character: Character,
    by: User,
    wish: str = "",
    data: dict[str, Any],
    facts: Sequence[tuple[str, str]] = (),
    about: object = "",
    note: str = "",
    title: str = "",
) -> Submission:
    """Queue a request for a locked character. It replaces one of its kind `about` the same thing."""
    return queue.submit(
        kind=kind,
        owner=by,
        subject=subject(character, about),
        title=title or f"{character}: {wish}",
        link=character.get_absolute_url(),
        data=data | {"facts": [list(fact) for fact in facts]},
        character_id=character.pk,
        note=note,
    )


def facts(submission: Submission) -> list[Stat]:
    return [Stat(label, value) for label, value in submission.data["facts"]]


@contextmanager
def granted(submission: Submission) -> Iterator[tuple[ledger.Books, Character]]:
    """Lock the character of a request that is being approved, and take the price."""
    character = locks.lock(Character(pk=submission.character_id))
    locks.require_present(character)
    locks.require_free(character)
    with books_for(submission) as books:
        pay(books, submission, character)
        yield books, character


def books_for(approval: Submission) -> ledger.Books:
    return ledger.Books(ledger.Cause(approval.reason or "Approved by a GM", approval.judge))


def pay(books: ledger.Books, approval: Submission, character: Character) -> None:
    """Take the price that the GM named from a locked character."""
    for price in PRICE:
        if amount := approval.terms.get(price.name):
            locks.require_free(character)
            try:
                books.change(character, Account(price.name), -amount, f"Paid for “{approval.title}”")
            except Denied as denied:
                raise Denied(denied.reason, price.name) from None
