"""What a player sends from the fight page. Each is answered with the stage, or with what went wrong."""

from collections.abc import Callable
from functools import partial, wraps
from typing import TypedDict

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST
from django_htmx.http import retarget, trigger_client_event

from battles import store
from battles.actors import Actor, actor_of
from battles.errors import Illegal, Stale
from battles.scene import Scene
from battles.screen.jinja import macros
from battles.screen.options import answers_in
from battles.services import commands, joining, motions, referee, remarks, table_dice, take_backs
from battles.views.fight import stage_since
from battles.views.finding import or_404
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.sent import number_in


class Sent(TypedDict):
    fight_id: int
    actor: Actor
    seen: int


def on_stage(act: Callable[[QueryDict, Sent], Scene]) -> Callable[[HttpRequest, int], HttpResponse]:
    @require_POST
    @or_404()
    @wraps(act)
    def view(request: HttpRequest, fight_id: int) -> HttpResponse:
        actor, seen = actor_of(request), number_in(request.POST, "seen")
        try:
            scene = act(request.POST, {"fight_id": fight_id, "actor": actor, "seen": seen})
        except Stale as stale:
            response = stage_since(store.load(fight_id, actor), seen, status=stale.status)
            return trigger_client_event(response, "toast", {"text": stale.reason})
        except Forbidden:
            raise
        except Denied as denied:
            # Only the message is sent, so the form keeps what was typed.
            html = macros("options").trouble(
                denied.reason, denied.rulings if isinstance(denied, Illegal) else ()
            )
            return retarget(HttpResponse(html, status=422), "#trouble")
        response = stage_since(scene, seen)
        return trigger_client_event(response, "toast", {"text": scene.aside}) if scene.aside else response

    return view


@on_stage
def move(data: QueryDict, sent: Sent) -> Scene:
    return commands.choose(**sent, key=str(data.get("option", "")), answers=partial(answers_in, data))


@on_stage
def concede(data: QueryDict, sent: Sent) -> Scene:
    return commands.concede(**sent, entrant=str(data.get("entrant", "")))


@on_stage
def claim(data: QueryDict, sent: Sent) -> Scene:
    return commands.claim(**sent)


@on_stage
def take_back(data: QueryDict, sent: Sent) -> Scene:
    return take_backs.take_back(**sent)


@on_stage
def change_dice(data: QueryDict, sent: Sent) -> Scene:
    return motions.change_dice(**sent)


@on_stage
def motion(data: QueryDict, sent: Sent) -> Scene:
    return motions.respond(**sent, agree=data.get("agree") == "yes")


@on_stage
def proposal(data: QueryDict, sent: Sent) -> Scene:
    return referee.respond(**sent, agree=data.get("agree") == "yes")


@on_stage
def dice(data: QueryDict, sent: Sent) -> Scene:
    return table_dice.enter(**sent, text=str(data.get("text", "")))


@on_stage
def admit(data: QueryDict, sent: Sent) -> Scene:
    if not (user := sent["actor"].user):
        raise Forbidden("You are not in this fight.")
    entrant, agree = str(data.get("entrant", "")), data.get("agree") == "yes"
    return joining.respond(fight_id=sent["fight_id"], by=user, entrant=entrant, agree=agree)


@on_stage
def say(data: QueryDict, sent: Sent) -> Scene:
    return remarks.say(**sent, text=str(data.get("text", "")), entrant=str(data.get("entrant", "")))
