"""The GM's desk in one fight."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from battles import store
from battles.actors import Actor
from battles.errors import Stale
from battles.forms.challenges import EntranceForm
from battles.forms.desk import ReasonForm, Tool, tools
from battles.scene import Scene
from battles.screen.board import board_html
from battles.views.fight import log_page
from battles.views.finding import or_404
from dragonworld.world.forms.asks import form_for
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.sent import number_in
from sheets.forms.fields import CharacterField


@gm_required
@or_404()
def desk(request: PlayerRequest, fight_id: int) -> HttpResponse:
    scene = store.load(fight_id, Actor(request.user))
    if not scene.fight.number:
        return redirect(scene.fight)
    offered = tools(scene)
    tool = offered.get(request.GET.get("tool", ""))
    if request.method == "POST" and tool is None:
        raise Stale
    groups: dict[str, list[Tool]] = {}
    for each in offered.values():
        groups.setdefault(each.group, []).append(each)
    context: dict[str, object] = {
        "tool": tool,
        "groups": groups,
        "cards": board_html(scene.board(), scene.seats, live=scene.is_live),
    }
    if tool:
        form, reason = questions(request, scene, tool), ReasonForm(request.POST or None)
        if form.is_valid() and reason.is_valid():
            with refusals_on(reason):
                seen = number_in(request.POST, "seen")
                tool.use(
                    form.cleaned_data, fight_id=fight_id, by=request.user, seen=seen, **reason.cleaned_data
                )
                return redirect(scene.fight)
        context |= {"form": form, "reason": reason}
    return render(request, "battles/desk.html", context | log_page(scene, scene.fight.number))


def questions(request: PlayerRequest, scene: Scene, tool: Tool) -> forms.Form:
    if tool.key != "add":
        return form_for(tool.asks)(request.POST or None, prefix="answer")
    return EntranceForm(request.POST or None, character=CharacterField(), sides=scene.sides)
