"""A GM's forms, items, traits and races, and those that a new world starts with."""

from collections.abc import Mapping, Sequence
from itertools import count

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import ProtectedError
from django.urls import reverse
from django.utils.text import slugify
from msgspec import to_builtins

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.gear import read_gear
from dragonworld.rules.dragon_world.stock import STARTING_GEAR
from dragonworld.rules.errors import Invalid, no_such
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.roles import require_gm
from dragonworld.world.services.audit import audit
from sheets.models import Character, Gear, GearKind

SAMPLE_RACES = ("Android", "Human", "Namekian", "Saiyan")


def effects_of(kind: str, answers: Mapping[str, object], grants: Sequence[str] = ()) -> dict[str, object]:
    """What to store, from answers to the rules' `GEAR_ASKS` and the techniques that it grants."""
    try:
        effects = read_gear(answers)
    except Invalid as error:
        raise Denied(error.reason, str(error.path[0])) from None
    for name in ("consumable", "repair"):
        if effects.get(name) and kind != GearKind.ITEM:
            raise Denied("That is only for items.", name)
    for slug in grants:
        if slug not in CATALOGUE:
            raise Denied(f"There is {no_such('technique', slug, CATALOGUE)}", "grants")
    return effects | {"grants": list(grants)} if grants else effects


def require_kind(gear: Gear, kind: str) -> None:
    if gear.pk and gear.holdings.exclude(gear__kind=kind).exists():
        raise Denied("Characters hold this, so its kind cannot change.", "kind")


@transaction.atomic
def save(*, gear: Gear, by: User) -> None:
    """Fights under way keep the version that they began with."""
    require_gm(by)
    new = gear.pk is None
    gear.name = " ".join(gear.name.split())
    if new:
        gear.slug = _unused_slug(gear)
    require_kind(gear, gear.kind)
    try:
        gear.full_clean()
    except ValidationError as error:
        raise Denied(error.messages[0]) from None
    gear.save()
    if gear.kind == GearKind.RACE:
        Character.objects.filter(holdings__gear=gear).update(race=gear.name)
    url = reverse("admin:sheets_gear_change", args=[gear.pk])
    holders = gear.holdings.values_list("character__owner", flat=True)
    audit(by=by, action=f"{'Defined' if new else 'Changed'} the {gear.kind} {gear}", url=url, owners=holders)


@transaction.atomic
def delete(*, gear: Gear, by: User) -> None:
    require_gm(by)
    try:
        gear.delete()
    except ProtectedError:
        raise Denied(f"{gear} is in somebody's ledger, so it has to stay.") from None
    audit(by=by, action=f"Deleted the {gear.kind} {gear}")


def _unused_slug(gear: Gear) -> str:
    """The kind in front keeps it apart from the ids of techniques."""
    stem = slugify(f"{gear.kind} {gear.name}")[:70]
    taken = set(Gear.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := f"{stem}-{n}" if n > 1 else stem) not in taken)


def stock_the_world() -> None:
    things = [
        Gear(
            name=stock.gear.name,
            slug=f"{stock.kind}-{stock.gear.id}",
            kind=stock.kind,
            description=stock.description,
            effects={
                key: value for key, value in to_builtins(stock.gear).items() if key not in ("id", "name")
            },
            price=stock.price,
            is_sample=stock.sample,
        )
        for stock in STARTING_GEAR
    ]
    races = [
        Gear(name=name, slug=f"race-{name.lower()}", kind=GearKind.RACE, is_open=True, is_sample=True)
        for name in SAMPLE_RACES
    ]
    Gear.objects.bulk_create([*things, *races], ignore_conflicts=True)
