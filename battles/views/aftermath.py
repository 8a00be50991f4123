"""After a fight: one screen for choosing, waiting, confirming and looking back."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from battles import store
from battles.actors import actor_of
from battles.errors import Stale
from battles.forms.aftermath import SpoilsForm
from battles.models import Aftermath
from battles.reckoning import Reckoning, Stage, unsettled
from battles.screen.board import look_of
from battles.services import spoils
from battles.services.endings import result_of
from battles.views.finding import or_404
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import User
from dragonworld.world.roles import PlayerRequest, Request, gm_required, player_required
from dragonworld.world.sent import number_in
from sheets.aftermath import Plan
from sheets.spoils import Choices


def _reckoning(request: HttpRequest, fight_id: int) -> Reckoning:
    scene = store.load(fight_id, actor_of(request))
    try:
        return spoils.reckoning_of(scene)
    except Denied as denied:
        raise Http404(denied.reason) from None


def _form(reckoning: Reckoning, data: QueryDict | None) -> SpoilsForm:
    entered = None if reckoning.aftermath.choices is None else reckoning.choices
    return SpoilsForm(
        data, reckoning.fighters(), entered, reason=reckoning.may_choose and not reckoning.is_chooser
    )


def _shown(reckoning: Reckoning, plan: Plan) -> list[dict[str, Any]]:
    return [
        {"look": look_of(each.seat), "lines": each.lines, "won": reckoning.fates[each.seat.entrant].won}
        for each in reckoning.consequences(plan)
    ]


def _preview(reckoning: Reckoning, form: SpoilsForm) -> dict[str, Any]:
    if form.is_bound and (wrong := [field for field in form if field.errors and field.name != "reason"]):
        return {"problem": f"{wrong[0].label}: {wrong[0].errors[0]}"}
    try:
        plan, why = reckoning.plan(form.choices())
    except Denied as denied:
        return {"problem": denied.reason}
    return {"fighters": _shown(reckoning, plan), "needs_a_gm": why}


def _page(request: HttpRequest, reckoning: Reckoning, form: SpoilsForm | None = None) -> HttpResponse:
    scene = reckoning.scene
    context = {
        "fight": scene.fight,
        "result": result_of(scene.fight.winner, scene.seats.values()),
        "it": reckoning,
        "in_it": bool(scene.mine),
    }
    if reckoning.may_look:
        form = form or _form(reckoning, None)
        context |= {"form": form, **_preview(reckoning, form)}
    elif plan := reckoning.settled:
        context["fighters"] = _shown(reckoning, plan)
    return render(request, "battles/aftermath.html", context)


@or_404()
def aftermath(request: Request, fight_id: int) -> HttpResponse:
    return _page(request, _reckoning(request, fight_id))


@require_POST
@player_required
@or_404()
def preview(request: PlayerRequest, fight_id: int) -> HttpResponse:
    reckoning = _reckoning(request, fight_id)
    if not reckoning.may_look:
        raise Forbidden("This fight is settled." if reckoning.settled else "Only the victors see this.")
    return render(
        request, "battles/aftermath.html#preview", _preview(reckoning, _form(reckoning, request.POST))
    )


@require_POST
@player_required
@or_404()
def settle(request: PlayerRequest, fight_id: int) -> HttpResponse:
    def entered(reckoning: Reckoning) -> Choices:
        if not (form := _form(reckoning, request.POST)).is_valid():
            raise Denied("Look at what you have entered.")
        return form.choices()

    seen, reason = number_in(request.POST, "seen"), request.POST.get("reason")
    try:
        if request.user.is_gm and reason is not None:  # A GM who is the named victor is asked for none.
            spoils.rule(fight_id=fight_id, by=request.user, seen=seen, choices=entered, reason=reason)
        else:
            spoils.choose(fight_id=fight_id, by=request.user, seen=seen, choices=entered)
    except Denied as denied:
        reckoning = _reckoning(request, fight_id)
        if seen < reckoning.scene.fight.decided:
            return _moved_on(request, fight_id)
        if not reckoning.may_choose:
            raise Forbidden("This is not yours to decide.") from None
        if (form := _form(reckoning, request.POST)).is_valid():
            with refusals_on(form):
                raise denied
        return _page(request, reckoning, form)
    return redirect("aftermath", fight_id)


def _moved_on(request: HttpRequest, fight_id: int) -> HttpResponse:
    messages.info(request, "This had moved on since you saw it. Here is how it stands.")
    return redirect("aftermath", fight_id)


@require_POST
@player_required
@or_404()
def fall_back(request: PlayerRequest, fight_id: int) -> HttpResponse:
    try:
        spoils.fall_back(fight_id=fight_id, by=request.user, seen=number_in(request.POST, "seen"))
    except Stale:
        return _moved_on(request, fight_id)
    return redirect("aftermath", fight_id)


@require_POST
@gm_required
@or_404()
def undo(request: PlayerRequest, fight_id: int) -> HttpResponse:
    """Take it back from the sheets, or from a GM's hands to the victors'."""
    act = spoils.hand_back if "hand_back" in request.POST else spoils.reverse
    seen, reason = number_in(request.POST, "seen"), request.POST.get("reason", "")
    try:
        act(fight_id=fight_id, by=request.user, seen=seen, reason=reason)
    except Stale:
        return _moved_on(request, fight_id)
    except Denied as denied:
        messages.error(request, denied.reason)
        return _page(request, _reckoning(request, fight_id))
    return redirect("aftermath", fight_id)


def waiting_panel(request: HttpRequest) -> dict[str, Any] | None:
    user = request.user
    assert isinstance(user, User)
    rows = [(each, _asks(each, user)) for each in unsettled(user)]
    return {"rows": rows, "due": any(asks for _, asks in rows)} if rows else None


def _asks(aftermath: Aftermath, user: User) -> str:
    if aftermath.stage == Stage.GM:
        return "Settle it" if user.is_gm else ""
    if aftermath.chooser and aftermath.chooser.answers_to(user):
        return "Choose the spoils"
    return "Settle it" if aftermath.deadline and aftermath.deadline <= timezone.now() else ""
