from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from dragonworld.world.paging import paged
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.services import notices


@require_safe
@player_required
def inbox(request: PlayerRequest) -> HttpResponse:
    return render(request, "world/inbox.html", {"page": paged(request, request.user.notices.order_by("-id"))})


@require_safe
@player_required
def follow(request: PlayerRequest, pk: int) -> HttpResponse:
    notice = request.user.notices.filter(pk=pk).first()
    if notice is None:  # a newer one has taken its place
        return redirect("inbox")
    notices.mark_read(user=request.user, url=notice.url)
    return redirect(notice.url or "inbox")


@require_POST
@player_required
def read_all(request: PlayerRequest, through: int) -> HttpResponse:
    notices.mark_read(user=request.user, through=through)
    return redirect("inbox")
