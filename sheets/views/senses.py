"""Feeling others' Power Levels, and hiding one's own."""

from django.http import HttpResponse
from django.shortcuts import render

from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import access, lookups, senses
from sheets.forms.travel import SuppressionForm
from sheets.services import travel
from sheets.views import handling

PAGE = 20


@player_required
def suppress(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.in_the_world(request, pk)
    form = SuppressionForm(*handling.posted(request))
    form.initial["power_level"] = character.suppressed_to

    def act() -> str:
        travel.suppress(character=character, by=request.user, **form.cleaned_data)
        return f"{character} is {'no longer ' * (form.cleaned_data['power_level'] is None)}suppressed."

    lead = "Ki Sense feels this in place of the true Power Level, and a fight starts at it."
    lead += " This sheet is shared, though, so anyone can read the true one there." * character.shared
    return handling.form_page(request, character, form, act, title="Ki Suppression", lead=lead, button="Save")


@player_required
def ki_sense(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.readable(request, pk)
    senses.require_sense(character, request.user)
    places = senses.in_range(character)
    place = next((place for place in places if str(place.pk) == request.GET.get("at")), places[0])
    page, reach = paged(request, senses.sensed_at(character, place), PAGE), senses.reach_of(character)
    context = {"character": character, "places": places, "place": place, "page": page, "reach": reach}
    felt = [
        (each.power, each.character if access.may_edit(request.user, each.character) else None)
        for each in senses.presences(page.rows)
    ]
    context |= {"felt": felt, "hears": reach and reach.covers(places[0], place)}
    return render(request, "sheets/season/ki_sense.html", context)
