"""The kinds of request that the approval queue takes. Apps register theirs from `AppConfig.ready`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dragonworld.rules.asks import Ask
from dragonworld.rules.board import Stat
from techniques.models import Submission


@dataclass(frozen=True)
class Kind:
    key: str
    label: str
    # Grants what was asked, in the verdict's transaction, or raises `Denied`. `judge` and `terms` are set.
    approve: Callable[[Submission], None]
    # What the GM sees at a glance. It reads `data` alone, so that a page of requests costs no more queries.
    facts: Callable[[Submission], Sequence[Stat]] = lambda submission: ()
    # Frees whatever was reserved, once `state` is changes, rejected or withdrawn.
    release: Callable[[Submission], None] = lambda submission: None
    # What the GM settles when approving, such as a price. Approving in bulk takes the defaults.
    asks: Sequence[Ask] = ()
    # Whether `asks` has any bearing on this request.
    asks_if: Callable[[Submission], bool] = lambda submission: True
    # Whether a version that a GM has read can still be approved after an edit has replaced it.
    outlives_edits: bool = False
    # Whether `approve` takes any number of requests at once, of all the kinds that share it.
    in_bulk: bool = False


KINDS: dict[str, Kind] = {}


def asks_about(submission: Submission) -> Sequence[Ask]:
    kind = KINDS[submission.kind]
    return kind.asks if kind.asks_if(submission) else ()


def register(kind: Kind) -> Kind:
    KINDS[kind.key] = kind
    return kind
