"""The two Mystic techniques that do their work outside fights."""

from django.db import transaction
from django.db.models import QuerySet

from dragonworld.rules.dragon_world.techniques.support import awakening
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from sheets.lessons import is_mystic
from sheets.models import Account, Character, Gear, GearKind, Holding
from sheets.services import asking, gifts, ledger, locks, slots
from sheets.skills import skills_of
from techniques.kinds import Kind, register
from techniques.models import Submission

AWAKEN, MATERIALIZE = "awaken-potential", "magic-materialization"
AWAKEN_KI = 50
DEAREST_MATERIALIZED = 3_000


def _require_mystic(character: Character, slug: str, name: str) -> None:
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
    skills = skills_of(mystic)
    cost = AWAKEN_KI - skills.ki_discount
    if skills.max_ki - mystic.ki_lost < cost:
        raise Denied(f"Awaken Potential takes {cost} Ki. {mystic} will have it again next Quarter.")
    if target.awakened:
        raise Denied(f"{target} has been awakened already, and it works once in a life.", "to")
    return cost


def _awaken(mystic: Character, target: Character, by: User | None) -> None:
    cause = ledger.Cause(f"{mystic} awakened the potential of {target}", by)
    ledger.change(
        character=mystic, account=Account.KI_LOST, amount=_awakening_cost(mystic, target), cause=cause
    )
    ledger.change(
        character=target, account=Account.POWER_LEVEL, amount=awakening(target.power_level), cause=cause
    )
    target.awakened = True
    target.save(update_fields=["awakened"])


def _approve(submission: Submission) -> None:
    pair = gifts.face_to_face(Character(pk=submission.character_id), Character(pk=submission.data["to"]))
    _awaken(*pair, submission.judge)


AWAKENING = register(Kind("awakening", "Awakening within one account", _approve, asking.facts))


def materializable() -> QuerySet[Gear]:
    return Gear.objects.filter(kind=GearKind.ITEM, price__lte=DEAREST_MATERIALIZED, effects__repair__gt=0)


@transaction.atomic
def materialize(*, character: Character, by: User, gear: Gear | None = None) -> None:
    """R96: choose the one item, or call it back, so that it vanishes from whoever has it."""
    locks.require_player(character, by)
    copies = Holding.objects.filter(conjured_by=character).select_related("character", "gear")
    character, *keepers = locks.lock_all([character, *(copy.character for copy in copies)])
    locks.require_present(character)
    locks.require_free(character)
    _require_mystic(character, MATERIALIZE, "Magic Materialization")
    if character.materialized and gear not in (None, character.materialized):
        raise Denied(f"{character} chose {character.materialized}, and that choice is for good.", "gear")
    if not character.materialized:
        character.materialized = materializable().filter(pk=gear.pk).first() if gear else None
    if not character.materialized:
        raise Denied(
            f"Choose an item that needs repairs and costs {DEAREST_MATERIALIZED:,} Zeni or less.", "gear"
        )

    cause = ledger.Cause(f"Magic Materialization by {character}", by)
    if copy := copies.all().first():
        if copy.character == character:
            return
        if copy.character not in keepers or keepers[0].fight_id is not None:
            raise Denied(f"The {copy.gear} is at stake elsewhere just now. Try again once that is settled.")
        ledger.remove(holding=copy, cause=cause)
    character.save(update_fields=["materialized"])
    [made] = ledger.grant(character=character, gear=character.materialized, cause=cause)
    made.conjured_by = character
    made.save(update_fields=["conjured_by"])
