"""The replay: its page, the view that other sites may frame, and a preview's picture."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_safe

from battles.actors import VISITOR, actor_of
from battles.models import Fight
from battles.screen.board import board_html
from battles.screen.jinja import macros
from battles.screen.log import log_html
from battles.views.finding import or_404
from battles.watching import downloads, figures, moments, picture, recap, reels
from battles.watching.moments import Moment
from battles.watching.reels import Reel
from dragonworld.world.sent import number_in
from dragonworld.world.services import worlds


def moment_html(moment: Moment) -> str:
    cards = board_html(moment.board, moment.seats, live=not moment.result)
    return str(macros("watching").moment(moment, cards, log_html(moment.lines, moment.seats)))


def player(request: HttpRequest, reel: Reel, default: int) -> dict[str, Any]:
    moment, figured = moments.at(reel, number_in(request.GET, "at", default)), recap.of(reel)
    return {
        "reel": reel,
        "fight": reel.fight,
        "moment": moment,
        "html": moment_html(moment),
        "recap": figured,
    }


def step(request: HttpRequest, reel: Reel) -> HttpResponse | None:
    """The player's script asks its own page's address for each moment."""
    if "step" not in request.GET:
        return None
    return HttpResponse(moment_html(moments.at(reel, number_in(request.GET, "step"))))


def show(request: HttpRequest, reel: Reel, *, back: tuple[str, str], **more: object) -> HttpResponse:
    """The page of any reel. `back` is the label and address of where it came from."""
    if response := step(request, reel):
        return response
    context = player(request, reel, 1)
    query = request.GET.copy()
    query.pop("at", None)
    query["at"] = ""
    context |= {
        "back": back,
        "charts": figures.charts_html(context["recap"], reel.seats),
        "summary": figures.summary_html(context["recap"], reel.seats, f"?{query.urlencode()}"),
    }
    return render(request, "battles/watching/replay.html", context | more)


@require_safe
@or_404()
def replay(request: HttpRequest, fight_id: int) -> HttpResponse:
    reel = reels.load(fight_id, actor := actor_of(request))
    fight = reel.fight
    assert fight
    return step(request, reel) or show(
        request,
        reel,
        back=("Watch live" if fight.status == Fight.Status.LIVE else "The fight", fight.get_absolute_url()),
        scripted=downloads.may_have_script(fight, actor),
        embed_url=worlds.absolute(reverse("fight-embed", args=[fight.pk])),
    )


@require_safe
@xframe_options_exempt
@csp_override(settings.SECURE_CSP | {"frame-ancestors": None})  # type: ignore[arg-type]
@or_404()
def embed(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Any site may frame this, so it is the same for everyone and can change nothing."""
    reel = reels.load(fight_id, VISITOR)
    if response := step(request, reel):
        return response
    live = reel.fight and reel.fight.status == Fight.Status.LIVE
    overlay = "overlay" in request.GET
    context = player(request, reel, reel.length if live or overlay else 1)
    theme = theme if (theme := request.GET.get("theme")) in ("light", "dark") else "auto"
    return render(
        request, "battles/watching/embed.html", context | {"live": live, "overlay": overlay, "theme": theme}
    )


@require_safe
@or_404()
def preview_picture(request: HttpRequest, fight_id: int) -> HttpResponse:
    reel = reels.load(fight_id, VISITOR)
    asked = number_in(request.GET, "at")
    moment = moments.at(reel, asked or reel.length, recent=1)
    response = HttpResponse(picture.picture(moment, worlds.current().name), "image/jpeg")
    patch_cache_control(response, public=True, max_age=86_400 if moment.number == asked else 0)
    return response
