"""The inbox, and its echoes in Discord and e-mail."""

from django.conf import settings
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from dragonworld.world.markup import discord_text
from dragonworld.world.models import Notice, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import outbox, worlds

# The ORM cannot upsert against a partial index. A renewed notice takes the new id, and so the top place.
NOTE = """
    INSERT INTO world_notice (user_id, topic, text, url, key, created_at, read)
    VALUES (%s, %s, %s, %s, %s, %s, false)
    ON CONFLICT (user_id, key) WHERE key <> '' DO UPDATE
    SET id = excluded.id, text = excluded.text, url = excluded.url,
        created_at = excluded.created_at, read = false
    WHERE %s
"""
# Written out, since it runs with every view of a fight and every turn.
READ = """
    UPDATE world_notice SET read = true
    WHERE user_id = %s AND NOT read AND url = coalesce(%s, url) AND id <= coalesce(%s::bigint, id)
"""


def notify(
    *,
    user: User,
    topic: Topic,
    text: str,
    url: str = "",
    key: str = "",
    renew: bool = False,
    public: bool = False,
    thread: str = "",
    ping: bool = True,
) -> None:
    """Tell a person something in plain text, once for each `key` unless `renew` replaces the earlier notice.

    Anyone can read the Discord channel, so a ping repeats the text only if it is `public`. A caller that
    posts there itself turns `ping` off.
    """
    with connection.cursor() as cursor:
        cursor.execute(NOTE, [user.pk, str(topic), text, url, key, timezone.now(), renew])
        if cursor.rowcount:
            if ping:
                _ping(user, topic, text, url, public, thread)
            _mail(user, topic, text, url)


def notify_all(*, topic: Topic, notices: list[tuple[User, str, str]]) -> None:
    """Tell many people, each their own text and link, with one insert."""
    Notice.objects.bulk_create(
        Notice(user=user, topic=topic, text=text, url=url) for user, text, url in notices
    )
    for user, text, url in notices:
        _ping(user, topic, text, url)
        _mail(user, topic, text, url)


def _ping(user: User, topic: Topic, text: str, url: str, public: bool = False, thread: str = "") -> None:
    if outbox.wants_ping(user, topic):
        said = discord_text(text) if public else "There is news in your inbox."
        link = worlds.absolute(url if public else reverse("inbox"))
        outbox.post(text=f"{said} <{link}>", thread=thread, ping=[user], topic=topic)


def _mail(user: User, topic: Topic, text: str, url: str) -> None:
    if user.is_active and user.email and topic in user.email_topics and settings.EMAIL_ENABLED:
        link, choices = worlds.absolute(url), worlds.absolute(reverse("account"))
        outbox.email(
            user=user, subject=text, text=f"{text}\n\n{link}\n\nChoose what is sent to you: {choices}"
        )


def notify_gms(*, text: str, url: str = "", key: str = "") -> None:
    for gm in User.objects.gms():
        notify(user=gm, topic=Topic.NEWS, text=text, url=url, key=key)


def mark_read(*, user: User, url: str | None = None, through: int | None = None) -> None:
    """Mark the notices that lead to `url`, or all those up to the id `through`."""
    with connection.cursor() as cursor:
        cursor.execute(READ, [user.pk, url, through])
