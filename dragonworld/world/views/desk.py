from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from dragonworld.world import hooks
from dragonworld.world.roles import PlayerRequest, gm_required


@require_safe
@gm_required
def desk(request: PlayerRequest) -> HttpResponse:
    links = sorted(hooks.DESK, key=lambda link: link.order)
    tools = [(link, link.waiting() if link.waiting else 0) for link in links]
    return render(request, "world/gm/desk.html", {"tools": tools})
