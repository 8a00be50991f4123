"""Starting a fight against the bot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from battles.actors import actor_of
from battles.forms.practice import SparringForm
from battles.services import practice
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.services import worlds
from dragonworld.world.services.limits import requester

MOST_LISTED = 5


@require_http_methods(["GET", "HEAD", "POST"])
def gym(request: HttpRequest) -> HttpResponse:
    actor, form = actor_of(request), None
    if actor.user:
        initial = {name: request.GET[name] for name in ("character", "level") if name in request.GET}
        form = SparringForm(request.POST or None, user=actor.user, initial=initial)
        if form.is_valid():
            with refusals_on(form):
                return redirect(practice.start_sparring(by=actor.user, **form.cleaned_data))
    unfinished = practice.unfinished(actor).only("title", "started_at")[:MOST_LISTED]
    games = list(worlds.offered_games(worlds.current()).values())
    context = {"form": form, "unfinished": unfinished, "days": practice.KEPT.days, "games": games}
    return render(request, "battles/practice.html", context)


@require_POST
def lesson(request: HttpRequest) -> HttpResponse:
    actor, game = actor_of(request, admit_guest=True), request.POST.get("game", "")
    return redirect(practice.start_lesson(actor=actor, who=requester(request), game_key=game))
