"""Connecting Discord, and the state of the outbox."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from dragonworld.world.forms.governing import WebhookForm
from dragonworld.world.forms.refusals import refusals_on
from dragonworld.world.models import Channel, Outgoing
from dragonworld.world.models.messages import Route
from dragonworld.world.roles import PlayerRequest, gm_required
from dragonworld.world.services import channels

ACTIONS = {"disconnect": channels.disconnect, "retry": channels.retry, "discard": channels.discard_refused}


@never_cache
@gm_required
def discord(request: PlayerRequest) -> HttpResponse:
    sent, action = request.POST.get("route"), ACTIONS.get(request.POST.get("do", ""))
    if action and sent in Route.values:
        action(by=request.user, route=Route(sent))
        return redirect("gm-discord")
    connected = Channel.objects.in_bulk()
    backlogs = Outgoing.objects.values("route").annotate(
        waiting=Count("id", filter=Q(refused=False)),
        set_aside=Count("id", filter=Q(refused=True)),
        why=Max("problem"),
    )
    backlog: dict[str, Any] = {row["route"]: row for row in backlogs}
    routes = []
    for route in (Route.PUBLIC, Route.QUEUE):
        form = WebhookForm(request.POST if sent == route else None, auto_id=f"{route}_%s")
        if form.is_valid():
            with refusals_on(form):
                channels.connect(by=request.user, route=route, **form.cleaned_data)
                messages.success(
                    request, "Connected. A greeting should appear in the channel within seconds."
                )
                return redirect("gm-discord")
        routes.append((route, connected.get(route), form, backlog.get(route)))
    context = {"routes": routes, "mail_backlog": backlog.get(Route.EMAIL)}
    return render(request, "world/gm/discord.html", context)
