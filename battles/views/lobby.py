"""A fight that waits for its invitations to be answered."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles import store
from battles.actors import actor_of
from battles.models import Fight, Participant
from battles.scene import Scene
from battles.services import challenges
from battles.views.finding import or_404
from dragonworld.world.roles import PlayerRequest, player_required
from dragonworld.world.sent import number_in


def lobby(request: HttpRequest, scene: Scene) -> HttpResponse:
    fight, user = scene.fight, scene.actor.user
    places = list(fight.participants.select_related("character", "user").defer("sheet"))
    context = {
        "fight": fight,
        "scene": scene,
        "places": places,
        "ready": sum(place.status == Participant.Status.IN for place in places),
        "invited": user
        and any(p.status == Participant.Status.INVITED and p.answers_to(user) for p in places),
        "may_call_off": user and challenges.may_call_off(user, fight, places),
    }
    return render(request, "battles/lobby.html", context)


@require_safe
@or_404()
def news(request: HttpRequest, fight_id: int) -> HttpResponse:
    """Reloads the page of an invitation once somebody has answered it."""
    scene = store.load(fight_id, actor_of(request))
    same = scene.fight.status == Fight.Status.INVITING and len(scene.seats) == number_in(request.GET, "ready")
    return HttpResponse(status=204) if same else HttpResponseClientRefresh()


@require_POST
@player_required
@or_404()
def answer(request: PlayerRequest, fight_id: int) -> HttpResponse:
    respond = challenges.accept if request.POST.get("agree") == "yes" else challenges.decline
    return redirect(respond(fight_id=fight_id, by=request.user))
