"""Emptying the outbox. No transaction is open while a message is on its way, so nothing waits on it.

A message is deleted only once it is known to have arrived: after a time-out or a crash it may arrive twice,
but it is never lost.
"""

import smtplib
from datetime import timedelta
from functools import cache
from importlib.metadata import version
from typing import Any

import httpx
import msgspec
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from dragonworld.world.models import Channel, Outgoing
from dragonworld.world.models.messages import Route
from dragonworld.world.services.notices import notify_gms

LONGEST_WAIT = 600
FAILURES_WORTH_TELLING = 10
UNKNOWN_CHANNEL = 10003  # Discord's code for a thread that does not exist


class Complaint(msgspec.Struct):
    """The body of an error from Discord."""

    message: str
    code: int = 0
    retry_after: float | None = None


@cache
def _client() -> httpx.Client:
    return httpx.Client(headers={"User-Agent": f"DiscordBot ({settings.SITE_URL}, {version('dragonworld')})"})


def send_post(route: Route) -> bool:
    """Try a channel's oldest message, which all later ones wait behind. True if there may be more to do."""
    message = Outgoing.objects.filter(route=route, refused=False).order_by("id").first()
    if message is None or message.due_at > timezone.now():
        return False
    channel = Channel.objects.filter(route=route, gone=False).first()
    if channel is None:
        return False
    try:
        response = _client().post(
            f"{settings.DISCORD_API}/webhooks/{channel.webhook_id}/{channel.token}",
            params={"wait": "true"} | ({"thread_id": message.thread} if message.thread else {}),
            json={"content": message.text, "allowed_mentions": {"parse": [], "users": message.pings}},
            timeout=settings.DISCORD_TIMEOUT,
        )
    except httpx.HTTPError as error:
        # Only the error's kind is kept: its text can hold the address, and so the token.
        _try_later(message, f"Discord could not be reached ({type(error).__name__}).")
    else:
        if response.is_success:
            message.delete()
        else:
            _heed(channel, message, response)
    return True


@transaction.atomic
def _heed(channel: Channel, message: Outgoing, response: httpx.Response) -> None:
    status = response.status_code
    try:
        complaint = msgspec.json.decode(response.content, type=Complaint)
    except msgspec.DecodeError, UnicodeDecodeError:
        complaint = None  # not Discord itself, but something in front of it
    problem = f"Discord answered {status}{f': {complaint.message[:200]}' if complaint else ''}."
    if status == 429:
        header = response.headers.get("Retry-After", "")
        asked = (complaint and complaint.retry_after) or (int(header) if header.isdecimal() else 5)
        _row(message).update(due_at=timezone.now() + timedelta(seconds=min(asked, 24 * 3600)))
    elif status in (401, 404) and not (complaint and complaint.code == UNKNOWN_CHANNEL and message.thread):
        _row(message).update(problem=problem)
        if Channel.objects.filter(route=channel.route, token=channel.token).update(gone=True):
            _tell_gms(
                f"Discord no longer knows the webhook ({channel}). Messages wait until you connect it again."
            )
    elif not (complaint and response.is_client_error):
        _try_later(message, problem)
    elif message.thread:
        _row(message).update(thread="")
        text = f"Discord refused the thread {message.thread}, so its posts go to the channel. {problem}"
        _tell_gms(text, key=f"thread {message.thread}")
    else:
        _set_aside(message, problem)


def send_email() -> bool:
    """Try the oldest e-mail that is due. One person's full mailbox holds up nobody else's mail."""
    due = Outgoing.objects.filter(route=Route.EMAIL, refused=False, due_at__lte=timezone.now())
    if not settings.EMAIL_ENABLED or (message := due.order_by("id").first()) is None:
        return False
    try:
        send_mail(message.subject, message.text, None, [message.address])
    except smtplib.SMTPRecipientsRefused as error:
        code = max(code for code, _ in error.recipients.values())
        (_set_aside if code >= 500 else _try_later)(message, f"The mail server refused an address ({code}).")
    except ValueError:
        _set_aside(message, "An address could not be written in a mail header.")
    except OSError as error:
        _try_later(message, f"The mail server did not take it ({type(error).__name__}).")
    else:
        message.delete()
    return True


def _row(message: Outgoing) -> QuerySet[Any]:
    """A GM may have deleted the message while it was on its way, so it is updated and never saved."""
    return Outgoing.objects.filter(pk=message.pk)


def _try_later(message: Outgoing, problem: str) -> None:
    failures = message.failures + 1
    wait = timedelta(seconds=min(2**failures, LONGEST_WAIT))
    _row(message).update(failures=failures, problem=problem, due_at=timezone.now() + wait)
    if failures == FAILURES_WORTH_TELLING:
        _tell_gms(f"Messages are waiting to be sent. {problem}", key=f"stuck {timezone.localdate()}")


def _set_aside(message: Outgoing, problem: str) -> None:
    _row(message).update(refused=True, problem=problem)
    _tell_gms(
        f"A message was refused and has been set aside. {problem}", key=f"refused {timezone.localdate()}"
    )


def _tell_gms(text: str, key: str = "") -> None:
    notify_gms(text=text, url=reverse("gm-discord"), key=key)
