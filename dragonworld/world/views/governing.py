"""The world's settings, house rules and locations, on one page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.rules.ruleset import Convention
from dragonworld.world.context import frame_of
from dragonworld.world.forms.asks import form_for
from dragonworld.world.forms.governing import (
    CalendarForm,
    CommunityForm,
    LocationForm,
    PlayForm,
    SettingsForm,
)
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import Location, World
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.services import governing, worlds


@dataclass(frozen=True)
class Section:
    """Each is a form of its own, so that saving one never overwrites another GM's change to the rest."""

    key: str
    title: str
    stands: str  # its present values
    make: Callable[[QueryDict | None], Form] = field(compare=False)
    conventions: Sequence[Convention] = ()


def _sections(world: World) -> Iterator[Section]:
    forms: dict[str, type[SettingsForm]] = {"community": CommunityForm}
    if DEFAULT_GAME in world.games:  # the other games have no starting values or Quarters
        forms |= {"play": PlayForm, "calendar": CalendarForm}
    for key, form in forms.items():
        yield Section(key, form.title, repr(form.shown(world)), partial(form, world=world))
    for key, game in worlds.offered_games(world).items():
        if game.house_asks:
            rules = worlds.house_rules(world, key)
            make = partial(_rules_form, key, rules)
            yield Section(key, f"House rules: {game.name}", repr(rules), make, game.conventions)


def _rules_form(game: str, rules: dict[str, Any], data: QueryDict | None) -> Form:
    return form_for(games()[game].house_asks)(data, initial=rules, prefix=game)


@lru_cache(maxsize=32)
def _drawn(section: Section) -> str:
    """The page has some ninety fields and six hundred time zones, and they seldom change."""
    return str(section.make(None))


@gm_required
def world_settings(request: PlayerRequest) -> HttpResponse:
    shown: list[tuple[Section, Form | str]] = []
    for section in _sections(frame_of(request).world):
        if request.POST.get("section") != section.key:
            shown.append((section, _drawn(section)))
            continue
        if (form := section.make(request.POST)).is_valid():
            with refusals_on(form):
                if isinstance(form, SettingsForm):
                    governing.change_settings(by=request.user, **form.values())
                else:
                    governing.change_house_rules(by=request.user, game=section.key, answers=form.cleaned_data)
                return redirect(f"{reverse('gm-world')}?saved={section.key}#{section.key}")
        shown.append((section, form))
    sent = request.POST.get("section") or request.GET.get("saved")
    context = {"sections": shown, "sent": sent, "places": worlds.locations()}
    return render(request, "world/gm/world.html", context)


@gm_required
def location(request: PlayerRequest, pk: int | None = None) -> HttpResponse:
    place = None if pk is None else get_object_or_404(Location, pk=pk)
    form = LocationForm(request.POST or None, initial=vars(place) if place else None)
    form.fields["realm"].disabled = place is not None
    if form.is_valid():
        with refusals_on(form):
            governing.save_location(by=request.user, pk=pk, **form.cleaned_data)
            return redirect(f"{reverse('gm-world')}#locations")
    return render(request, "world/gm/location.html", {"form": form, "place": place})


@require_POST
@gm_required
def delete_location(request: PlayerRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(Location, pk=pk)
    governing.delete_location(by=request.user, place=place)
    messages.success(request, f"{place} is removed.")
    return redirect("gm-world")
