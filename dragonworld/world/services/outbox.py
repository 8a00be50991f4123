"""Putting messages in the outbox, in the transaction of whatever they report."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from dragonworld.server.queries import compiled
from dragonworld.server.rows import as_json, run
from dragonworld.world.errors import Denied
from dragonworld.world.models import Channel, Outgoing, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.models.messages import Route
from dragonworld.world.services import worlds

LONGEST_POST = 2000
THREAD = re.compile(
    r"(?:https://(?:\w+\.)?discord(?:app)?\.com/channels/[0-9]+/|#)?([0-9]{15,20})(?:/[0-9]*)?"
)
# Written out, since it runs with the move that ends a turn.
QUEUE = """
    INSERT INTO world_outgoing
        (route, thread, text, pings, address, subject, created_at, due_at, failures, problem, refused)
    SELECT route, %s, part.text, part.pings, '', '', %s, %s, 0, '', false
    FROM world_channel, json_to_recordset(%s) AS part (place int, text text, pings text[])
    WHERE route = %s ORDER BY place
"""


@compiled
def _channels(route: str) -> QuerySet[Channel, tuple[str]]:
    return Channel.objects.filter(route=route).values_list("route")


def connected(route: Route = Route.PUBLIC) -> bool:
    return bool(_channels(str(route)))


def post(
    *,
    text: str,
    route: Route = Route.PUBLIC,
    thread: str = "",
    ping: Iterable[User] = (),
    topic: Topic = Topic.TURN,
) -> None:
    """Queue Discord Markdown, if the channel is connected. It mentions those of `ping` who chose `topic`."""
    ids = sorted({user.discord_id for user in ping if wants_ping(user, topic)})
    if ids:
        text += "\n" + " ".join(f"<@{id}>" for id in ids)
    parts = [
        {"place": place, "text": part, "pings": [id for id in ids if f"<@{id}>" in part]}
        for place, part in enumerate(split(text))
    ]
    run(QUEUE, thread, now := timezone.now(), now, as_json(parts), str(route))


class Letter(NamedTuple):
    user: User
    address: str
    subject: str
    text: str


def email(*, user: User, subject: str, text: str, address: str = "") -> None:
    email_all([Letter(user, address or user.email, subject, text)])


def email_all(letters: Iterable[Letter]) -> None:
    world = worlds.current().name
    Outgoing.objects.bulk_create(
        Outgoing(
            route=Route.EMAIL,
            recipient=letter.user,
            address=letter.address,
            subject=" ".join(f"[{world}] {letter.subject}".split())[:150],
            text=letter.text,
        )
        for letter in letters
    )


def wants_ping(user: User, topic: Topic) -> bool:
    return bool(user.is_active and user.discord_id and topic in user.discord_topics)


def split(text: str) -> Iterator[str]:
    """Cut a post into parts that Discord takes: at line ends, or failing that between words."""
    text, start = text.strip(), 0
    while start < len(text):
        # Measured in UTF-16 units, in which an emoji is two, so that it fits however Discord counts.
        units = text[start : start + LONGEST_POST].encode("utf-16-le")[: 2 * LONGEST_POST]
        part = units.decode("utf-16-le", "ignore")
        if start + len(part) < len(text):
            cut = next((at + 1 for gap in "\n " if (at := part.rfind(gap)) > 0), None)
            # A backslash stays with the sign that it escapes.
            part = part[: cut or len(part) - (len(part) - len(part.rstrip("\\"))) % 2]
        start += len(part)
        if part.strip():
            yield part.rstrip()


def read_thread(typed: str) -> str:
    """The id in a thread's pasted link, mention or id. Blank stays blank."""
    if not (typed := typed.strip().strip("<>")):
        return ""
    if found := THREAD.fullmatch(typed):
        return found[1]
    raise Denied("Paste the thread's link (Copy Link in Discord) or its id.", "thread")
