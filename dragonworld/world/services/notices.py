"""The inbox, and its echoes in Discord and e-mail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from dragonworld.server.queries import prepared
from dragonworld.server.rows import insert, run
from dragonworld.world.models import Notice, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import outbox, worlds

# These are written out, since they run with every turn of a fight and every view of one.
# Each argument is a subquery, so that its value gives Postgres no reason to plan the statement anew.
AUDIENCE = """ANY(
    (SELECT %(ids)s::bigint[])
    || ARRAY(SELECT id FROM world_user WHERE (SELECT %(gms)s) AND is_gm AND is_active)
)"""
# A renewed notice takes the new id, and so the top place.
INFORM = f"""
    WITH noted AS (
        INSERT INTO world_notice (user_id, topic, text, url, key, created_at, read)
        SELECT id, %(topic)s, %(text)s, %(url)s, %(key)s, %(now)s, false FROM world_user
        WHERE id = {AUDIENCE} AND id IS DISTINCT FROM %(but)s::bigint ORDER BY id
        ON CONFLICT (user_id, key) WHERE key <> '' DO UPDATE
        SET id = excluded.id, topic = excluded.topic, text = excluded.text, url = excluded.url,
            created_at = excluded.created_at, read = false
        WHERE %(renew)s RETURNING user_id
    )
    SELECT id, email, is_active, discord_id, discord_topics, email_topics FROM world_user
    WHERE id = ANY(ARRAY(SELECT user_id FROM noted)) AND (discord_id <> '' OR email <> '')
"""
WITHDRAW = f"""
    DELETE FROM world_notice
    WHERE user_id = {AUDIENCE} AND key <> '' AND key = ANY((SELECT %(keys)s::text[])::text[])
"""
# A locked notice is being renewed or withdrawn, and waiting for it could deadlock.
READ = """
    UPDATE world_notice SET read = true WHERE id = ANY(ARRAY(
        SELECT id FROM world_notice
        WHERE user_id = %s AND NOT read AND url = coalesce(%s, url) AND id <= coalesce(%s::bigint, id)
        FOR UPDATE SKIP LOCKED
    ))
"""


@dataclass(frozen=True)
class Audience:
    ids: list[int] = field(default_factory=list)
    gms: bool = False
    but: int | None = None  # whoever did it, who need not be told

    def __bool__(self) -> bool:
        return self.gms or any(id != self.but for id in self.ids)


def inform(whom: Audience, *, topic: Topic, text: str, url: str, key: str, renew: bool) -> list[User]:
    """Write plain text to inboxes, and mail it. Returns those whom the caller may ping.

    Each person has one notice of a `key`: the first, or with `renew` the latest.
    """
    if not whom:
        return []
    notice = {"topic": str(topic), "text": text, "url": url, "key": key, "now": timezone.now()}
    with prepared():
        told = list(User.objects.raw(INFORM, vars(whom) | notice | {"renew": renew}))
    _mail(topic, [(user, text, url) for user in told])
    return [user for user in told if outbox.wants_ping(user, topic)]


def withdraw(whom: Audience, keys: Iterable[str]) -> None:
    """Take back notices that are no longer true."""
    if keys := list(keys):
        run(WITHDRAW, **vars(whom), keys=keys)


def notify(*, user: User, topic: Topic, text: str, url: str = "", key: str = "") -> None:
    """Tell a person something private, once for each `key`."""
    _ping(topic, inform(Audience([user.pk]), topic=topic, text=text, url=url, key=key, renew=False))


def notify_gms(*, text: str, url: str = "", key: str = "") -> None:
    told = inform(Audience(gms=True), topic=Topic.NEWS, text=text, url=url, key=key, renew=False)
    _ping(Topic.NEWS, told)


def notify_all(*, topic: Topic, notices: Sequence[Notice]) -> None:
    """Tell many people, each by their own unsaved notice. A key must be new to them."""
    for notice in notices:
        notice.topic = topic
    insert(notices)
    _ping(topic, [notice.user for notice in notices if outbox.wants_ping(notice.user, topic)])
    _mail(topic, [(notice.user, notice.text, notice.url) for notice in notices])


def _ping(topic: Topic, users: list[User]) -> None:
    """Anyone can read the channel, so the ping does not say what the news is."""
    if users:
        link = worlds.absolute(reverse("inbox"))
        outbox.post(text=f"There is news in your inbox. <{link}>", ping=users, topic=topic)


def _mail(topic: Topic, notices: list[tuple[User, str, str]]) -> None:
    letters = [
        outbox.Letter(user, user.email, text, f"{text}\n\n{worlds.absolute(url)}\n\n{_choices()}")
        for user, text, url in notices
        if settings.EMAIL_ENABLED and user.is_active and user.email and topic in user.email_topics
    ]
    if letters:
        outbox.email_all(letters)


def _choices() -> str:
    return f"Choose what is sent to you: {worlds.absolute(reverse('account'))}"


def mark_read(*, user: User, url: str | None = None, through: int | None = None) -> None:
    """Mark the notices that lead to `url`, or all those up to the id `through`."""
    with connection.cursor() as cursor:
        cursor.execute(READ, [user.pk, url, through])
