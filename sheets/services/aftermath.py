"""Putting a fight's plan on the sheets, and taking it off again. The characters must be locked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location
from sheets.aftermath import Change, Hurt, Plan, Standing, Task, Thing
from sheets.models import Account, Activity, Character, Gear, Holding, Life, Wound
from sheets.services import editing, ledger, offers

Cast = Mapping[int, Character]
RESTED = (Account.HP_LOST, Account.KI_LOST)


def apply(*, plan: Plan, cast: Cast, cause: ledger.Cause) -> None:
    for change in plan.changes:
        character = cast[change.character]
        for account, amount in change.amounts.items():
            ledger.change(character=character, account=Account(account), amount=amount, cause=cause)
        if change.worn:
            character.holdings.filter(pk__in=change.worn).update(needs_repair=True)
        for thing in change.lost:
            holding = next(held for held in character.holdings.all() if held.pk == thing.holding)
            if thing.taker is None:
                ledger.remove(holding=holding, cause=replace(cause, reason=f"Used up. {cause.reason}"))
            else:
                ledger.hand_over(holding=holding, taker=cast[thing.taker], cause=cause)
        _move(character, change.before, change.after, cause)
        if change.dies:
            offers.forget(character)
    notes = [(cast[change.character], note) for change in plan.changes for note in change.notes]
    ledger.note_all(notes=notes, cause=cause)


def reverse(*, plan: Plan, cast: Cast, quarter: int, cause: ledger.Cause) -> None:
    """Undo exactly what `apply` did, and leave what has happened since. It never puts anyone in debt: if the
    spoils have been spent, it says whose they were, and a GM edits that sheet first."""
    for change in plan.changes:
        character = cast[change.character]
        if character.life in (Life.REINCARNATED, Life.RETIRED):
            raise Denied(f"{character} has since been {character.life}. Put that right on the sheets first.")
        for name, amount in change.amounts.items():
            account = Account(name)
            if account in RESTED:
                amount = min(amount, getattr(character, account)) if quarter == plan.quarter else 0
            elif (has := getattr(character, account)) - amount < (account == Account.POWER_LEVEL):
                raise Denied(
                    f"{character} gained {amount:,} {account.label} and now has {has:,}. "
                    "Make up the difference on their sheet first."
                )
            ledger.change(character=character, account=account, amount=-amount, cause=cause)
        for thing in change.lost:
            _give_back(thing, character, cast, cause)
        character.holdings.filter(pk__in=change.worn).update(needs_repair=False)
        _move(character, _risen(character, change), _aged(change.before, quarter, plan.quarter), cause)
        ledger.note_all(notes=[(character, f"Undone: {note}") for note in change.notes], cause=cause)


def _give_back(thing: Thing, owner: Character, cast: Cast, cause: ledger.Cause) -> None:
    gear = Gear.objects.get(pk=thing.gear)
    if thing.taker is None:
        ledger.grant(character=owner, gear=gear, cause=cause)
        return
    taker = cast[thing.taker]
    alike = sorted(taker.holdings.filter(gear=gear), key=lambda holding: holding.pk != thing.holding)
    if thing.conjured and not Holding.objects.filter(pk=thing.holding).exists():
        return  # R96: it has been made again, which is what took it from the thief.
    if not alike:
        raise Denied(f"{taker} no longer has the {gear}. Put one on their sheet first.")
    ledger.hand_over(holding=alike[0], taker=owner, cause=cause)


def _risen(character: Character, change: Change) -> Standing:
    """What the fight left them as. Someone it killed is taken back from wherever death has led them."""
    if not (change.dies and character.life in (Life.SLAIN, Life.DEAD, Life.MAIKAI)):
        return change.after
    if _still_there(change.before.location_id):
        Activity.objects.filter(character=character, destination__isnull=False).delete()
        return structs.replace(change.after, life=character.life, location_id=character.location_id)
    return structs.replace(change.after, life=character.life)


def _aged(standing: Standing, quarter: int, since: int) -> Standing:
    """Without the limbs that would have healed by now."""
    wounds = tuple(hurt for hurt in standing.wounds if not since < (hurt.heals_at or 0) <= quarter)
    return structs.replace(standing, wounds=wounds)


def _move(character: Character, old: Standing, new: Standing, cause: ledger.Cause) -> None:
    """Change what differs between the two, unless something else has changed it meanwhile."""
    fields = [
        name
        for name in ("life", "location_id", "recovering_through", "protected_through", "awakened")
        if getattr(character, name) == getattr(old, name) != getattr(new, name)
    ]
    for name in fields:
        setattr(character, name, getattr(new, name))
    character.save(update_fields=fields)
    typed = {
        name: new.answers.get(name)
        for name in old.answers | new.answers
        if character.answers.get(name) == old.answers.get(name) != new.answers.get(name)
    }
    if typed:
        editing.write(character=character, changes={"answers": typed}, cause=cause)
    if old.wounds != new.wounds:
        _move_wounds(character, old.wounds, new.wounds)
    if old.activity != new.activity:
        _move_activity(character, old.activity, new.activity)


def _move_wounds(character: Character, old: Sequence[Hurt], new: Sequence[Hurt]) -> None:
    wounds = Wound.objects.filter(character=character)
    for hurt in set(old) - set(new):
        wounds.filter(limb=hurt.limb, kind=hurt.kind).delete()
    for hurt in new:
        if hurt not in old and wounds.filter(kind=hurt.kind).count() < MOST_WOUNDS:
            Wound.objects.get_or_create(character=character, limb=hurt.limb, defaults=structs.asdict(hurt))


def _move_activity(character: Character, old: Task | None, new: Task | None) -> None:
    doing = Activity.objects.filter(character=character)
    if next(map(Task.of, doing), None) == old:
        doing.delete()
        if new and _still_there(new.destination_id):
            Activity.objects.create(character=character, **structs.asdict(new))


def _still_there(location_id: int | None) -> bool:
    return location_id is None or Location.objects.filter(pk=location_id).exists()
