"""The inbox, and its echoes in Discord and e-mail."""

from django.conf import settings
from django.urls import reverse

from dragonworld.world.markup import discord_text
from dragonworld.world.models import Notice, Outgoing, User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.models.messages import Route
from dragonworld.world.services import outbox, worlds


def notify(
    *,
    user: User,
    topic: Topic,
    text: str,
    url: str = "",
    key: str = "",
    public: bool = False,
    thread: str = "",
) -> None:
    """Tell a person something in plain text, once for each `key`.

    Anyone can read the Discord channel, so a ping repeats the text only if it is `public`. A turn is not
    pinged from here, since the post of the turn before it does that.
    """
    if key:
        defaults = {"topic": topic, "text": text, "url": url}
        if not Notice.objects.get_or_create(user=user, key=key, defaults=defaults)[1]:
            return
    else:
        Notice.objects.create(user=user, topic=topic, text=text, url=url)
    if topic != Topic.TURN and outbox.wants_ping(user, topic):
        said = discord_text(text) if public else "There is news in your inbox."
        link = worlds.absolute(url if public else reverse("inbox"))
        outbox.post(text=f"{said} <{link}>", thread=thread, ping=[user], topic=topic)
    if user.is_active and user.email and topic in user.email_topics and settings.EMAIL_ENABLED:
        _email(user, text, url)


def _email(user: User, text: str, url: str) -> None:
    link, choices = worlds.absolute(url), worlds.absolute(reverse("account"))
    Outgoing.objects.create(
        route=Route.EMAIL,
        recipient=user,
        subject=" ".join(f"[{worlds.current().name}] {text}".split())[:150],
        text=f"{text}\n\n{link}\n\nChoose what is sent to you: {choices}\n",
    )


def notify_gms(*, text: str, url: str = "", key: str = "") -> None:
    for gm in User.objects.filter(is_gm=True, is_active=True):
        notify(user=gm, topic=Topic.NEWS, text=text, url=url, key=key)


def mark_read(*, user: User, url: str | None = None, through: int | None = None) -> None:
    """Mark the notices that lead to `url`, or all those up to the id `through`."""
    unread = user.notices.filter(read=False)
    if url is not None:
        unread = unread.filter(url=url)
    if through is not None:
        unread = unread.filter(pk__lte=through)
    unread.update(read=True)
