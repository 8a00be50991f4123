"""A button's odds, fetched again when one of its questions is answered."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles import store
from battles.actors import actor_of
from battles.screen.odds import odds_html
from battles.screen.options import AIM, answers_in, shared_target
from battles.services import odds
from battles.views.finding import or_404
from dragonworld.world.errors import Denied


@require_safe
@or_404()
def option_odds(request: HttpRequest, fight_id: int) -> HttpResponse:
    scene = store.load(fight_id, actor_of(request))
    options = odds.own_prompt(scene).options
    option = next((option for option in options if option.key == request.GET.get("option")), None)
    if option is None:  # the fight has moved on, and the page is about to
        return HttpResponse(status=204)
    try:
        answers = answers_in(request.GET, option)
    except Denied:  # half chosen, so no figure would be true
        return HttpResponse()
    names = {card.id: card.name for card in scene.board().cards}
    aim = shared_target(options, names)
    aim = aim if aim in option.asks else None
    figures = odds.answered(scene, option, answers, [aim] if aim else [])
    return HttpResponse(odds_html(figures, option, aim, names, request.GET.get(AIM, "")))
