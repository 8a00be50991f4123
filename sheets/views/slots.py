"""A sheet's techniques: its panel, and learning and forgetting."""

from functools import cache
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import trigger_client_event

from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.games import DEFAULT_GAME, games
from dragonworld.world.context import frame_of
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.roles import PlayerRequest, player_required
from sheets import lookups, skills
from sheets.access import may_edit, owns
from sheets.entrants import load_builds
from sheets.lessons import free_picks
from sheets.models import Character
from sheets.repertoire import prospects, rows
from sheets.services import slots
from sheets.services.filling import subject
from techniques.catalogue import entries
from techniques.lessons import Lesson, lessons, lessons_of
from techniques.services import drafts, queue
from techniques.views.catalogue import listing


def panel(request: HttpRequest, character: Character) -> dict[str, Any]:
    private = may_edit(request.user, character)
    context = {
        "character": character,
        "rows": (held := rows(character, private=private)),
        "capacity": (capacity := skills.capacity(character, frame_of(request).world)),
        "full": len(held) >= (capacity or slots.MOST_SLOTS),
        "editing": private and not character.is_gone,
        "asks_gm": slots.needs_approval(character),
        "has_book": character.game == DEFAULT_GAME,
        "has_builder": bool(games()[character.game].technique_asks),
    }
    if private and slots.needs_approval(character):
        shown = {subject(row.slot) for row in held}
        context["requests"] = [one for one in queue.news_for(character.pk) if one.subject not in shown][:20]
        context["free"] = capacity and free_picks(character, frame_of(request).world.starting_techniques)
    if isinstance(request.user, User) and owns(request.user, character):
        context["drafts"] = drafts.games_of(request.user.pk).count(character.game)
    return context


@player_required
@vary_on_headers("HX-Request")
def learn(request: PlayerRequest, pk: int) -> HttpResponse:
    character = lookups.editable(request, pk)
    if not skills.has_skills(character):
        raise Http404
    if request.method != "POST":
        return _lessons(request, character, request.GET)
    slug, note = request.POST.get("slug", ""), request.POST.get("note", "")
    slot = slots.learn(character=character, by=request.user, slug=slug, note=note)
    said = (
        f"Learned {slots.name_of(slot)}." if slot.learned else f"{slots.name_of(slot)} is waiting for a GM."
    )
    return trigger_client_event(
        _lessons(request, slot.character, request.POST), "toast", {"text": said, "tone": "good"}
    )


def _lessons(request: PlayerRequest, character: Character, asked: QueryDict) -> HttpResponse:
    load_builds([character])
    world = frame_of(request).world
    prospect_of = prospects(character, request.user, world)

    def card(lesson: Lesson) -> str:
        prospect = prospect_of(lesson)
        return _card(lesson.slug, prospect.obstacle or ("Ask a GM" if prospect.needs_gm else "Learn"))

    context = listing(asked, lambda entry: [card(lesson) for lesson in lessons_of(entry.slug)]) | {
        "groups": {slugify(kind): kind for kind in Kind if kind != Kind.FUNDAMENTAL},
        "character": character,
        "used": len(character.slots.all()),
        "capacity": skills.capacity(character, world),
        "free": free_picks(character, world.starting_techniques),
        "asks_gm": slots.asks_gm(character, request.user),
    }
    return render(request, f"sheets/techniques/learn.html{'#results' * bool(request.htmx)}", context)


@cache
def _card(slug: str, offer: str) -> str:
    """`offer` is the button's label, or the reason why there is none."""
    lesson = lessons()[slug]
    context = {"lesson": lesson, "entry": entries()[lesson.entry.slug], "offer": offer}
    return render_to_string("sheets/techniques/learn.html#card", context)


@player_required
@require_POST
def forget(request: PlayerRequest, pk: int, slot: int) -> HttpResponse:
    character = lookups.editable(request, pk)
    try:
        slots.forget(character=character, by=request.user, slot_id=slot)
    except Denied as denied:
        messages.error(request, denied.reason)
        return redirect(character)
    return redirect(f"{character.get_absolute_url()}#techniques")
