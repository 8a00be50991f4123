from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from dragonworld.rules.games import games
from dragonworld.server.queries import compiled
from dragonworld.world import hooks
from dragonworld.world.context import frame_of
from dragonworld.world.models import Notice
from dragonworld.world.models.accounts import Topic
from dragonworld.world.roles import Request
from dragonworld.world.services import worlds

IN_PANELS = (Topic.TURN, Topic.DEADLINE, Topic.VERDICT)  # so Home need not say them twice


@compiled
def _news(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user_id, read=False).exclude(topic__in=IN_PANELS).order_by("-id")[:5]


@require_safe
def home(request: Request) -> HttpResponse:
    if not request.user.is_authenticated:
        if request.htmx:  # Home was catching up, and its reader has signed out since
            return HttpResponseClientRefresh()
        context = {
            "actions": hooks.rendered(hooks.LANDING_ACTIONS, request),
            "panels": hooks.rendered(hooks.LANDING, request),
            "games": worlds.offered_games(frame_of(request).world).values(),
        }
        return render(request, "world/landing.html", context)
    context = {
        "panels": hooks.rendered((panel for panel in hooks.HOME if not panel.aside), request),
        "asides": hooks.rendered((panel for panel in hooks.HOME if panel.aside), request),
        "notices": _news(request.user.pk),
    }
    return render(request, "world/home.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "world/about.html", {"games": games().values()})
