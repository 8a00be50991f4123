"""The world's settings, house rules and locations, on one page."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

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
from dragonworld.world.models import Location
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.services import governing, worlds


@dataclass
class Section:
    key: str
    title: str
    form: Form


def _sections(request: PlayerRequest) -> Iterator[Section]:
    """Each is a form of its own, so that saving one never overwrites another GM's change to the rest."""
    world, sent = frame_of(request).world, {request.POST.get("section"): request.POST}
    for key, form in {"community": CommunityForm, "play": PlayForm, "calendar": CalendarForm}.items():
        yield Section(key, form.title, form(sent.get(key), world))
    for key, game in worlds.offered_games(world).items():
        if game.house_asks:
            rules = form_for(game.house_asks)(
                sent.get(key), initial=worlds.house_rules(world, key), prefix=key
            )
            yield Section(key, f"House rules: {game.name}", rules)


@gm_required
def world_settings(request: PlayerRequest) -> HttpResponse:
    sections = list(_sections(request))
    for section in sections:
        if (form := section.form).is_valid():
            with refusals_on(form):
                if isinstance(form, SettingsForm):
                    governing.change_settings(by=request.user, **form.values())
                else:
                    governing.change_house_rules(by=request.user, game=section.key, answers=form.cleaned_data)
                return redirect(f"{reverse('gm-world')}?saved={section.key}#{section.key}")
    return render(request, "world/gm/world.html", {"sections": sections, "places": Location.objects.all()})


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
