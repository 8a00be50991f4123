"""A GM's changes to the world's settings, house rules and locations."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, RestrictedError
from django.forms import model_to_dict
from django.urls import reverse
from django.utils import timezone

from dragonworld.rules.asks import read_answers
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import games
from dragonworld.world import calendar
from dragonworld.world.errors import Denied
from dragonworld.world.models import Location, User, World
from dragonworld.world.roles import require_gm
from dragonworld.world.services import worlds
from dragonworld.world.services.audit import audit

LIVING_ROLES = (Location.Role.START, Location.Role.MARKET)


def _shown(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case int():
            return f"{value:,}"
        case datetime():
            return f"{timezone.localtime(value):%d %b %Y, %H:%M %Z}"
        case list() | tuple():
            return ", ".join(value)
    return str(value or "none")


def _settings(world: World) -> dict[str, Any]:
    return model_to_dict(world, exclude=["epoch", "house_rules"]) | {"date": calendar.quarter_name(world)}


def _record(by: User, what: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    changes = [
        f"{name.replace('_', ' ')} from {_shown(old[name])} to {_shown(value)}"
        for name, value in new.items()
        if _shown(old[name]) != _shown(value)
    ]
    if changes:
        audit(by=by, action=f"Changed {what}: {'; '.join(changes)}", url=reverse("gm-world"))


@transaction.atomic
def change_settings(*, by: User, **values: Any) -> None:
    require_gm(by)
    world = worlds.locked()
    if (turn := values.get("next_quarter_at")) and turn <= timezone.now():
        raise Denied("That time has passed. Choose one still to come.", "next_quarter_at")
    before = _settings(world)
    for name, value in values.items():
        setattr(world, name, value)
    with timezone.override(world.time_zone):
        _record(by, "the world", before, _settings(world))
    world.save(update_fields=values)


@transaction.atomic
def change_house_rules(*, by: User, game: str, answers: Mapping[str, Any]) -> None:
    """Fights that have begun keep the rules that they began with."""
    require_gm(by)
    world, ruleset = worlds.locked(), games()[game]
    try:
        rules = read_answers(ruleset.house_asks, answers)
    except Invalid as error:
        raise Denied(error.reason, str(error.path[0])) from None
    _record(by, f"{ruleset.name}'s house rules", worlds.house_rules(world, game), rules)
    world.house_rules[game] = {
        a.name: rules[a.name] for a in ruleset.house_asks if rules[a.name] != a.default
    }
    world.save(update_fields=["house_rules"])


@transaction.atomic
def save_location(*, by: User, pk: int | None, name: str, realm: str, role: str, **details: Any) -> Location:
    """Add a place or edit one. Giving it a role takes that role from the place that had it."""
    require_gm(by)
    worlds.locked()
    place = Location.objects.get(pk=pk) if pk else Location(realm=realm)
    if realm != place.realm:
        raise Denied("A place cannot change realm. Add a new one instead.", "realm")
    if place.role and role != place.role:
        raise Denied("The rules need this role somewhere. Give it to another place instead.", "role")
    if role and (role in LIVING_ROLES) != (realm == Location.Realm.UNIVERSE):
        raise Denied("That role belongs in the other realm.", "role")
    if role:
        Location.objects.filter(role=role).update(role="")
    for field, value in {"name": name, "role": role, **details}.items():
        setattr(place, field, value)
    try:
        place.save()
    except IntegrityError:
        raise Denied("There is already a place of that name.", "name") from None
    audit(by=by, action=f"{'Edited' if pk else 'Added'} the location {name}", url=reverse("gm-world"))
    return place


@transaction.atomic
def delete_location(*, by: User, place: Location) -> None:
    require_gm(by)
    worlds.locked()
    if Location.objects.filter(pk=place.pk).exclude(role="").exists():
        raise Denied("The rules send characters here. Give its role to another place first.")
    try:
        place.delete()
    except ProtectedError, RestrictedError:
        raise Denied("Characters are here, or on their way. Move them first.") from None
    audit(by=by, action=f"Removed the location {place.name}")
