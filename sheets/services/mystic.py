"""The two Mystic techniques that do their work outside fights."""

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.rules.dragon_world.techniques.support import awakening
from dragonworld.server.queries import compiled
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.lessons import is_mystic
from sheets.loading import load
from sheets.models import Account, Character, Gear, GearKind, Holding
from sheets.services import asking, gifts, ledger, locks, slots
from sheets.skills import skills_of
from techniques.kinds import Kind, register
from techniques.models import Submission

AWAKEN, MATERIALIZE = "awaken-potential", "magic-materialization"
AWAKEN_KI = 50
DEAREST_MATERIALIZED = 3_000


def _require_mystic(character: Character, slug: str, name: str) -> None:
    load([character], "slots", "holdings")
    if not slots.knows(character, slug):
        raise Denied(f"{character} does not know {name}.")
    if not is_mystic(character):  # R162
        raise Denied(f"{name} needs a trait that gives Mystic access.")


@transaction.atomic
def awaken(*, character: Character, by: User, to: Character, note: str = "") -> Submission | None:
    """R95. Returns the request, if it has to wait for a GM."""
    locks.require_player(character, by)
    mystic, target = gifts.face_to_face(character, to)
    if gifts.one_account(mystic, target):
        _awakening_cost(mystic, target)
        return asking.ask(
            kind=AWAKENING,
            character=mystic,
            by=by,
            wish=f"awaken the potential of {target}",
            data={"to": target.pk},
            facts=[
                ("On", f"{target}, of the same account"),
                ("Power Level", f"{target.power_level:,}, +50%"),
            ],
            about=f"to {target.pk}",
            note=note,
        )
    _awaken(mystic, target, by)
    gifts.announce(giver=mystic, taker=target, by=by, text=f"{mystic} awakened the potential of {target}")
    return None


def _awakening_cost(mystic: Character, target: Character) -> int:
    _require_mystic(mystic, AWAKEN, "Awaken Potential")
    load([mystic], "rank_purchases")
    skills = skills_of(mystic)
    cost = AWAKEN_KI - skills.ki_discount
    if skills.max_ki - mystic.ki_lost < cost:
        raise Denied(f"Awaken Potential takes {cost} Ki. {mystic} will have it again next Quarter.")
    if target.awakened:
        raise Denied(f"{target} has been awakened already, and it works once in a life.", "to")
    return cost


def _awaken(mystic: Character, target: Character, by: User | None) -> None:
    with ledger.Books(ledger.Cause(f"{mystic} awakened the potential of {target}", by)) as books:
        books.change(mystic, Account.KI_LOST, _awakening_cost(mystic, target))
        books.change(target, Account.POWER_LEVEL, awakening(target.power_level))
        books.set(target, awakened=True)


def _approve(submission: Submission) -> None:
    pair = gifts.face_to_face(Character(pk=submission.character_id), Character(pk=submission.data["to"]))
    _awaken(*pair, submission.judge)


AWAKENING = register(Kind("awakening", "Awakening within one account", _approve, asking.facts))


def materializable() -> QuerySet[Gear]:
    return Gear.objects.filter(kind=GearKind.ITEM, price__lte=DEAREST_MATERIALIZED, effects__repair__gt=0)


_materializable = compiled(lambda pk: materializable().filter(pk=pk))


@compiled
def _conjured_by(character_id: int) -> QuerySet[Holding]:
    return Holding.objects.filter(conjured_by=character_id)


@transaction.atomic
def materialize(*, character: Character, by: User, gear: Gear | None = None) -> None:
    """R96: choose the one item, or call it back, so that it vanishes from whoever has it."""
    locks.require_player(character, by)
    keepers = [Character(pk=copy.character_id) for copy in _conjured_by(character.pk)]
    character, *keepers = locks.lock_all([character, *keepers])
    locks.require_present(character)
    locks.require_free(character)
    _require_mystic(character, MATERIALIZE, "Magic Materialization")
    if character.materialized and gear not in (None, character.materialized):
        raise Denied(f"{character} chose {character.materialized}, and that choice is for good.", "gear")
    gear = character.materialized or (gear and next(iter(_materializable(gear.pk)), None))
    if not gear:
        raise Denied(
            f"Choose an item that needs repairs and costs {DEAREST_MATERIALIZED:,} Zeni or less.", "gear"
        )
    with ledger.Books(ledger.Cause(f"Magic Materialization by {character}", by)) as books:
        for copy in _conjured_by(character.pk):
            if (copy.character_id, copy.gear_id) == (character.pk, gear.pk):
                return
            if not keepers or keepers[0].pk != copy.character_id or keepers[0].fight_id is not None:
                raise Denied(f"The {gear} is at stake elsewhere just now. Try again once that is settled.")
            copy.character = keepers[0]
            books.remove(copy)
        books.set(character, materialized=gear)
        [made] = books.grant(character, gear)
        made.conjured_by = character
