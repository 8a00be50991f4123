from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragonworld.world import hooks
from dragonworld.world.context import frame_of
from dragonworld.world.models import AuditEntry
from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.sent import words_in


@require_safe
@gm_required
def desk(request: PlayerRequest) -> HttpResponse:
    links = frame_of(request).offered(hooks.DESK)
    tools = [(link, link.waiting() if link.waiting else 0) for link in links]
    return render(request, "world/gm/desk.html", {"tools": tools})


@require_safe
@gm_required
def audit_log(request: PlayerRequest) -> HttpResponse:
    entries = AuditEntry.objects.select_related("by").order_by("-id")
    if "own" in request.GET:
        entries = entries.filter(own=True)
    elif "routine" not in request.GET:  # It would bury the rulings.
        entries = entries.filter(Q(routine=False) | Q(own=True))
    if words := words_in(request.GET):
        entries = entries.filter(
            Q(action__icontains=words) | Q(reason__icontains=words) | Q(by__username__iexact=words)
        )
    return render(request, "world/gm/audit.html", {"page": paged(request, entries)})
