"""The fight page, and the fragments that it fetches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, reswap

from battles import history, store
from battles.actors import actor_of
from battles.models import Entry, Fight
from battles.scene import Scene
from battles.screen.log import log_html
from battles.screen.stage import asking_html, news_html, stage_html
from battles.services import challenges, joining, remarks
from battles.views.finding import or_404
from battles.views.lobby import lobby
from dragonworld.world.sent import number_in
from dragonworld.world.services import outbox
from dragonworld.world.services.notices import mark_read

LOG_PAGE = 40
MOST_NEWS = 200  # a page that is further behind than this is loaded afresh


@require_safe
@or_404()
def fight(request: HttpRequest, fight_id: int) -> HttpResponse:
    scene = store.load(fight_id, actor_of(request))
    if user := scene.actor.user:
        mark_read(user=user, url=scene.fight.get_absolute_url())
    if not scene.fight.number:
        return lobby(request, scene)
    asking = joining.concerning(scene)
    joinable = scene.is_live and scene.fight.kind != Fight.Kind.PRACTICE and user is not None
    context = {
        "scene": scene,
        "fight": scene.fight,
        "stage": stage_html(scene),
        "takes_part": scene.takes_part,
        "private": bool(asking) or scene.takes_part or scene.fight.kind == Fight.Kind.PRACTICE,
        "joinable": joinable,
        "asking": asking_html(scene, asking),
        "names_thread": user and challenges.may_name_thread(user, scene.fight) and outbox.connected(),
        "longest_remark": remarks.LONGEST_REMARK,
    }
    return render(request, "battles/fight.html", context | log_page(scene, scene.fight.number))


@require_safe
@or_404()
def house_rules(request: HttpRequest, fight_id: int) -> HttpResponse:
    """As the fight froze them."""
    scene = store.load(fight_id, actor_of(request))
    if not scene.fight.number:
        return redirect(scene.fight)
    answers = (
        (ask, ask.spell(scene.fight.house.get(ask.name, ask.default))) for ask in scene.game.house_asks
    )
    rules = [(ask, answer, ask.ours and answer == ask.spell(ask.default)) for ask, answer in answers]
    return render(
        request, "battles/house_rules.html", {"fight": scene.fight, "game": scene.game, "rules": rules}
    )


def log_page(scene: Scene, through: int) -> dict[str, object]:
    after = max(0, through - LOG_PAGE)
    lines = history.lines(scene.fight, after=after, through=through)
    return {"fight": scene.fight, "log": log_html(lines, scene.seats), "earlier": after}


@require_safe
@or_404()
def earlier(request: HttpRequest, fight_id: int) -> HttpResponse:
    scene = store.load(fight_id, actor_of(request))
    through = min(number_in(request.GET, "through"), scene.fight.number)
    return render(request, "battles/log.html", log_page(scene, through))


@require_safe
@or_404()
def stage(request: HttpRequest, fight_id: int) -> HttpResponse:
    return stage_since(store.load(fight_id, actor_of(request)), number_in(request.GET, "seen"))


def stage_since(scene: Scene, seen: int, *, status: int = 200) -> HttpResponse:
    """The stage, with the lines that a screen at `seen` lacks. After a move, those are already in hand."""
    missed = scene.fight.number - seen
    if not scene.fight.number or not 0 <= missed <= MOST_NEWS:
        return HttpResponseClientRefresh()
    news = scene.added if missed == len(scene.added) else history.lines(scene.fight, after=seen)
    noted = any(line.kind == Entry.Kind.NOTE for line in news)
    asking = asking_html(scene, joining.concerning(scene), swapped=True) if noted else ""
    if missed and scene.fight.decided <= seen:  # only words, which must not wipe a half-made move
        return reswap(HttpResponse(news_html(scene, news) + asking, status=status), "beforeend")
    return HttpResponse(stage_html(scene, news) + asking, status=status)
