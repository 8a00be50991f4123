"""The calendar: this Quarter, those to come, and what each holds for the reader's characters."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from battles.services import quarters
from dragonworld.world.calendar import quarter_name
from dragonworld.world.context import frame_of
from dragonworld.world.errors import Denied
from dragonworld.world.roles import PlayerRequest, Request, gm_required
from dragonworld.world.sent import number_in
from sheets.prospects import coming


@require_safe
def calendar(request: Request) -> HttpResponse:
    world = frame_of(request).world
    return render(request, "battles/calendar.html", {"world": world, "coming": coming(world, request.user)})


@require_POST
@gm_required
def turn(request: PlayerRequest) -> HttpResponse:
    try:
        world = quarters.turn(by=request.user, seen=number_in(request.POST, "seen", -1))
        messages.success(request, f"{quarter_name(world)} has begun.")
    except Denied as denied:
        messages.info(request, denied.reason)
    return redirect("calendar")
