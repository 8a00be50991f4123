"""Putting a fight's plan on the sheets, and taking it off again. The characters must be locked."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS
from dragonworld.world.errors import Denied
from dragonworld.world.services import worlds
from sheets.aftermath import Change, Hurt, Plan, Standing, Task, Thing
from sheets.loading import activity_of, load, rows_of
from sheets.models import Account, Activity, Character, Gear, Holding, Life, Wound
from sheets.services import editing, offers, travel
from sheets.services.ledger import Books, Cause

Cast = Mapping[int, Character]
RESTED = (Account.HP_LOST, Account.KI_LOST)


def apply(*, plan: Plan, cast: Cast, cause: Cause) -> None:
    held = _holdings(cast)
    with Books(cause) as books:
        for change in plan.changes:
            character = cast[change.character]
            for account, amount in change.amounts.items():
                books.change(character, Account(account), amount)
            for worn in change.worn:
                books.set(held[worn], needs_repair=True)
            for thing in change.lost:
                if thing.taker is None:
                    books.remove(held[thing.holding], f"Used up. {cause.reason}")
                else:
                    books.hand_over(held[thing.holding], cast[thing.taker])
            _move(books, character, change.before, change.after)
            for note in change.notes:
                books.note(character, note)
        offers.forget(books, [cast[change.character] for change in plan.changes if change.dies])


def reverse(*, plan: Plan, cast: Cast, quarter: int, cause: Cause) -> None:
    """Undo exactly what `apply` did, and leave what has happened since. It never puts anyone in debt: if the
    spoils have been spent, it says whose they were, and a GM edits that sheet first."""
    held, places = _holdings(cast), {None, *(place.pk for place in worlds.locations())}
    lost = [*change.lost for change in plan.changes]
    gear = Gear.objects.in_bulk({thing.gear for thing in lost})
    conjured = Holding.objects.in_bulk([thing.holding for thing in lost if thing.conjured])
    with Books(cause) as books:
        for change in plan.changes:
            character = cast[change.character]
            if character.life in (Life.REINCARNATED, Life.RETIRED):
                raise Denied(
                    f"{character} has since been {character.life}. Put that right on the sheets first."
                )
            _take_back(books, character, change, rested=quarter != plan.quarter)
            for thing in change.lost:
                # R96: a materialized thing that is gone has been made again, which took it from the thief.
                if not thing.conjured or thing.holding in conjured:
                    _give_back(books, thing, gear[thing.gear], character, cast)
            for worn in change.worn:
                if worn in held and held[worn].character == character:
                    books.set(held[worn], needs_repair=False)
            risen = _risen(books, character, change, places)
            _move(books, character, risen, _aged(change.before, quarter, plan.quarter, places))
            for note in change.notes:
                books.note(character, f"Undone: {note}")


def _holdings(cast: Cast) -> dict[int, Holding]:
    """Everyone's, by id. It also loads all else that a fight changes."""
    load(everyone := list(cast.values()), "holdings", "wounds", "activity")
    return {holding.pk: holding for character in everyone for holding in rows_of(character, "holdings")}


def _take_back(books: Books, character: Character, change: Change, *, rested: bool) -> None:
    for name, amount in change.amounts.items():
        account, has = Account(name), getattr(character, name)
        if account in RESTED:
            amount = 0 if rested else min(amount, has)
        elif has - amount < (account == Account.POWER_LEVEL):
            raise Denied(
                f"{character} gained {amount:,} {account.label} and now has {has:,}. "
                "Make up the difference on their sheet first."
            )
        books.change(character, account, -amount)


def _give_back(books: Books, thing: Thing, gear: Gear, owner: Character, cast: Cast) -> None:
    if thing.taker is None:
        books.grant(owner, gear)
        return
    taker = cast[thing.taker]
    if not (alike := taker.held().get(gear)):
        raise Denied(f"{taker} no longer has the {gear}. Put one on their sheet first.")
    books.hand_over(min(alike, key=lambda holding: holding.pk != thing.holding), owner)


def _risen(books: Books, character: Character, change: Change, places: Collection[int | None]) -> Standing:
    """What the fight left them as. Someone it killed is taken back from wherever death has led them."""
    if not (change.dies and character.life in (Life.SLAIN, Life.DEAD, Life.MAIKAI)):
        return change.after
    if change.before.location_id in places:
        travel.end_journey(books, character)
        return structs.replace(change.after, life=character.life, location_id=character.location_id)
    return structs.replace(change.after, life=character.life)


def _aged(standing: Standing, quarter: int, since: int, places: Collection[int | None]) -> Standing:
    """Without the limbs that would have healed by now, or a journey to a place that is no more."""
    wounds = tuple(hurt for hurt in standing.wounds if not since < (hurt.heals_at or 0) <= quarter)
    task = standing.activity if standing.activity and standing.activity.destination_id in places else None
    return structs.replace(standing, wounds=wounds, activity=task)


def _move(books: Books, character: Character, old: Standing, new: Standing) -> None:
    """Change what differs between the two, unless something else has changed it meanwhile."""
    moved = {
        name: getattr(new, name)
        for name in ("life", "location_id", "recovering_through", "protected_through", "awakened")
        if getattr(character, name) == getattr(old, name) != getattr(new, name)
    }
    books.set(character, **moved)
    typed = {
        name: new.answers.get(name)
        for name in old.answers | new.answers
        if character.answers.get(name) == old.answers.get(name) != new.answers.get(name)
    }
    if typed:
        editing.write(books, character, {"answers": typed})
    _move_wounds(books, character, old.wounds, new.wounds)
    activity = activity_of(character)
    if (activity and Task.of(activity)) == old.activity != new.activity:
        if activity:
            books.drop(activity)
        if new.activity:
            books.add(Activity(character=character, **structs.asdict(new.activity)))


def _move_wounds(books: Books, character: Character, old: Sequence[Hurt], new: Sequence[Hurt]) -> None:
    wounds, gone = rows_of(character, "wounds"), {(hurt.limb, hurt.kind) for hurt in old if hurt not in new}
    for wound in [wound for wound in wounds if (wound.limb, wound.kind) in gone]:
        books.drop(wound)
    for hurt in new:
        if hurt in old or any(wound.limb == hurt.limb for wound in wounds):
            continue
        if sum(wound.kind == hurt.kind for wound in wounds) < MOST_WOUNDS:
            books.add(Wound(character=character, **structs.asdict(hurt)))
