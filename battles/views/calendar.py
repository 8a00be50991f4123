"""The calendar: this Quarter, those to come, and what each holds for the reader's characters."""

from collections import defaultdict
from collections.abc import Iterator

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.services import quarters
from battles.views.finding import number_in
from dragonworld.world.calendar import following_turn, quarter_name
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.roles import PlayerRequest, Request, gm_required
from dragonworld.world.services import worlds
from sheets import access
from sheets.models import Character, Wound
from sheets.prospects import prospects

QUARTERS_AHEAD = 4


def calendar(request: Request) -> HttpResponse:
    world = worlds.current()
    events = defaultdict(list)
    for character in _characters(request):
        for quarter, text in prospects(character, world):
            events[quarter].append((character, text))
    shown = {*range(world.quarter + 1, world.quarter + 1 + QUARTERS_AHEAD), *events}
    coming, begins = [], world.next_quarter_at
    for quarter in range(world.quarter + 1, max(shown) + 1):
        if quarter in shown:
            coming.append({"name": quarter_name(world, quarter), "begins": begins, "events": events[quarter]})
        begins = begins and following_turn(world, begins)
    return render(request, "battles/calendar.html", {"world": world, "coming": coming})


def _characters(request: Request) -> Iterator[Character]:
    if isinstance(request.user, User):
        own = access.in_the_world().filter(owner=request.user).select_related("activity").defer("story")
        yield from own.order_by("name").prefetch_related(
            Prefetch("wounds", Wound.objects.exclude(heals_at=None))
        )


@require_POST
@gm_required
def turn(request: PlayerRequest) -> HttpResponse:
    try:
        world = quarters.turn(by=request.user, seen=number_in(request.POST, "seen", -1))
        messages.success(request, f"{quarter_name(world)} has begun.")
    except Denied as denied:
        messages.info(request, denied.reason)
    return redirect("calendar")
