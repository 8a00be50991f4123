"""A GM connects Discord channels and looks after the outbox."""

import re

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from dragonworld.world.errors import Denied
from dragonworld.world.markup import discord_text
from dragonworld.world.models import Channel, Outgoing, User
from dragonworld.world.models.messages import Route
from dragonworld.world.roles import require_gm
from dragonworld.world.services import outbox, worlds
from dragonworld.world.services.audit import audit

WEBHOOK = re.compile(
    r"(?:https?://)?(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/"
    r"(?P<id>\d{15,20})/(?P<token>[\w-]{20,200})(?:/github|/slack)?/?(?:\?\S*)?",
    re.ASCII | re.IGNORECASE,
)
GREETINGS = {
    Route.PUBLIC: "Turns, challenges and results will be posted here.",
    Route.QUEUE: "Requests that wait on a GM will be posted here.",
}


@transaction.atomic
def connect(*, by: User, route: Route, address: str) -> None:
    """Keep a pasted webhook's id and token, and greet the channel. Messages that were waiting go first."""
    require_gm(by)
    world = worlds.locked()
    found = WEBHOOK.fullmatch(address.strip().strip("<>\"'"))
    if not found:
        raise Denied(
            "That is not a webhook's address, which starts https://discord.com/api/webhooks/.", "address"
        )
    if Channel.objects.filter(webhook_id=found["id"]).exclude(route=route).exists():
        raise Denied(
            "The other channel has that webhook. The queue is private, so each needs its own.", "address"
        )
    webhook = {"webhook_id": found["id"], "token": found["token"], "gone": False}
    if Channel.objects.filter(route=route, **webhook).exists():
        return
    Channel.objects.update_or_create(route=route, defaults=webhook)
    _send_now(route)
    outbox.post(route=route, text=f"**{discord_text(world.name)}** is connected. {GREETINGS[route]}")
    audit(by=by, action=f"Connected Discord: {route.label}", url=reverse("gm-discord"))


@transaction.atomic
def disconnect(*, by: User, route: Route) -> None:
    require_gm(by)
    if Channel.objects.filter(route=route).delete()[0]:
        Outgoing.objects.filter(route=route).delete()
        audit(by=by, action=f"Disconnected Discord: {route.label}", url=reverse("gm-discord"))


@transaction.atomic
def retry(*, by: User, route: Route) -> None:
    require_gm(by)
    Channel.objects.filter(route=route).update(gone=False)
    _send_now(route)
    audit(by=by, action=f"Sent waiting messages again: {route.label}", url=reverse("gm-discord"))


@transaction.atomic
def discard_refused(*, by: User, route: Route) -> None:
    require_gm(by)
    if count := Outgoing.objects.filter(route=route, refused=True).delete()[0]:
        audit(by=by, action=f"Discarded refused messages ({count}): {route.label}", url=reverse("gm-discord"))


def _send_now(route: Route) -> None:
    Outgoing.objects.filter(route=route).update(due_at=timezone.now(), refused=False, problem="", failures=0)
