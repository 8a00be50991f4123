import smtplib
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from dragonworld.world.errors import Denied
from dragonworld.world.jobs.outbox import send_email, send_to_fight_channel, send_to_gms_channel
from dragonworld.world.markup import discord_text
from dragonworld.world.models import AuditEntry, Channel, Notice, Outgoing
from dragonworld.world.models.accounts import Topic
from dragonworld.world.models.messages import Route
from dragonworld.world.services import channels, sending
from dragonworld.world.services.notices import Audience, inform, notify, notify_all
from dragonworld.world.services.outbox import post
from tests.cast import make_user
from tests.site import Site, eventually, sharing_the_test_database
from tests.world.discord import TOKEN, WEBHOOKS, address, connect

THREAD, ID = "7" * 18, "4" * 18


@pytest.fixture
def channel(db):
    return connect()


@pytest.fixture
def pinged(db):
    return make_user("gohan", discord_id=ID)


def send():
    while send_to_fight_channel() or send_to_gms_channel() or send_email():
        pass


def later():
    Outgoing.objects.update(due_at=timezone.now())
    send()


def test_a_post_pings_the_next_player_and_nobody_else(discord, channel, pinged):
    post(text=f"Goku uses {discord_text('@everyone <@123>')}", ping=[pinged], thread=THREAD)
    send()
    (sent,) = discord.posts
    assert sent["allowed_mentions"] == {"parse": [], "users": [ID]}
    assert sent["content"].endswith(f"<@{ID}>")
    assert "@everyone" not in sent["content"]
    assert (sent["wait"], sent["thread_id"]) == ("true", THREAD)
    assert sent["agent"].startswith("DiscordBot (")
    assert not Outgoing.objects.exists()


def test_nobody_is_pinged_for_what_they_turned_off(discord, channel):
    post(text="Turn", ping=[make_user("gohan", discord_id=ID, discord_topics=[])])
    send()
    assert discord.contents == ["Turn"]


def test_a_long_turn_arrives_whole_and_pings_once(discord, channel, pinged):
    text = "\n".join(f"Hit {number} lands 🔥🔥🔥" for number in range(300))
    post(text=text, ping=[pinged])
    send()
    assert "\n".join(discord.contents) == f"{text}\n<@{ID}>"
    assert [sent["allowed_mentions"]["users"] for sent in discord.posts] == [[], [], [], [ID]]


def test_a_move_that_rolls_back_posts_nothing(channel):
    with transaction.atomic():
        post(text="Never happened")
        transaction.set_rollback(True)
    assert not Outgoing.objects.exists()


def test_nothing_queues_for_a_channel_that_is_not_connected(channel):
    post(text="A secret technique", route=Route.QUEUE)
    assert not Outgoing.objects.exists()


def test_a_429_waits_as_long_as_discord_asks(discord, channel):
    discord.answers = [(429, {"message": "You are being rate limited.", "retry_after": 64.57})]
    post(text="One")
    before = timezone.now()
    send()
    assert before <= Outgoing.objects.get().due_at - timedelta(seconds=64.57) <= timezone.now()
    post(text="Two")
    send()
    assert discord.tries == 1
    later()
    assert discord.contents == ["One", "Two"]


@pytest.mark.parametrize(
    "answer", [(500, {"message": "Oops"}), (502, "<html>"), (403, "<html>"), (429, "<html>")]
)
def test_an_outage_loses_nothing_and_keeps_the_order(discord, channel, answer):
    discord.answers = [answer]
    post(text="One")
    post(text="Two")
    send()
    assert (discord.tries, discord.posts) == (1, [])
    later()
    assert discord.contents == ["One", "Two"]


def test_a_time_out_is_tried_again_and_keeps_no_token(discord, channel, settings):
    settings.DISCORD_TIMEOUT, discord.delay = 0.05, 30
    post(text="One")
    send()
    assert Outgoing.objects.get().problem == "Discord could not be reached (ReadTimeout)."
    settings.DISCORD_TIMEOUT, discord.delay = 10, 0
    later()
    assert discord.contents == ["One"]


def test_a_long_outage_is_reported_once(discord, channel, gm):
    discord.answers = [(503, "")] * 12
    post(text="One")
    for _ in range(12):
        later()
    assert "503" in gm.notices.get().text


def test_a_404_stops_the_channel_until_a_gm_connects_it_again(discord, channel, gm):
    discord.answers = [(404, {"message": "Unknown Webhook", "code": 10015})]
    post(text="One")
    send()
    post(text="Two")
    later()
    assert discord.tries == 1
    assert "webhook" in gm.notices.get().text
    channels.connect(by=gm, route=Route.PUBLIC, address=address())
    send()
    assert discord.contents[:2] == ["One", "Two"]


@pytest.mark.parametrize("status", [400, 404])
def test_a_missing_thread_falls_back_to_the_channel(discord, channel, gm, status):
    discord.answers = [(status, {"message": "Unknown Channel", "code": 10003})]
    post(text="One", thread=THREAD)
    send()
    assert discord.contents == ["One"]
    assert "thread_id" not in discord.posts[0]
    assert THREAD in gm.notices.get().text


def test_a_refused_message_is_kept_and_holds_up_no_other(discord, channel, gm, client_for):
    discord.answers = [(400, {"message": "Blocked by a filter", "code": 200000})]
    post(text="One")
    post(text="Two")
    send()
    assert "1 set aside" in client_for(gm).get("/gm/discord/").text
    client_for(gm).post("/gm/discord/", {"route": "public", "do": "retry"})
    send()
    assert discord.contents == ["Two", "One"]


def test_two_servers_send_a_backlog_once_and_in_order_across_a_restart(discord, transactional_db, tmp_path):
    connect()
    texts = [f"Turn {number}" for number in range(40)]
    variables = sharing_the_test_database() | {"DISCORD_API": discord.url}
    discord.answers = [(502, "")] * 1000
    for text in texts:
        post(text=text)
    with Site(tmp_path / "first", **variables):
        eventually(lambda: discord.tries)
    with Site(tmp_path / "first", **variables), Site(tmp_path / "second", **variables):
        discord.answers, discord.delay = [], 0.05
        eventually(lambda: Outgoing.objects.update(due_at=timezone.now()) == 0)
    assert discord.contents == texts


@pytest.mark.parametrize(
    "pasted",
    [
        f" <{address()}>\n",
        address() + "?wait=true",
        address().replace("discord.com/api", "ptb.discordapp.com/api/v10"),
    ],
)
def test_only_a_webhooks_id_and_token_are_kept(gm, pasted, client_for):
    page = client_for(gm).post("/gm/discord/", {"route": "public", "address": pasted}, follow=True)
    assert Channel.objects.values_list("webhook_id", "token").get() == (WEBHOOKS["public"], TOKEN)
    assert TOKEN not in page.text + AuditEntry.objects.get().action


@pytest.mark.parametrize(
    "pasted", [address().replace("discord.com", "discord.com.invalid"), address() + "/../..", "#fights"]
)
def test_any_other_address_is_refused(gm, pasted):
    with pytest.raises(Denied, match="not a webhook"):
        channels.connect(by=gm, route=Route.PUBLIC, address=pasted)


def test_the_private_queue_cannot_share_the_public_webhook(gm, channel):
    with pytest.raises(Denied, match="private"):
        channels.connect(by=gm, route=Route.QUEUE, address=address())


def test_a_ping_keeps_private_news_out_of_the_channel(discord, channel, pinged):
    notify(user=pinged, topic=Topic.VERDICT, text="Secret Beam is approved.", url="/x/")
    send()
    [said] = discord.contents
    assert said.startswith("There is news in your inbox.")
    assert "Secret" not in said


def test_a_key_tells_once_unless_it_is_renewed(owner):
    for text in ("First", "Again"):
        notify(user=owner, topic=Topic.TURN, text=text, key="turn 1")
    notify_all(topic=Topic.NEWS, notices=[Notice(user=owner, text="News")])
    owner.notices.update(read=True)
    assert [notice.text for notice in owner.notices.order_by("-id")] == ["News", "First"]
    inform(Audience([owner.pk]), topic=Topic.TURN, text="Renewed", url="", key="turn 1", renew=True)
    assert list(owner.notices.order_by("-id").values_list("text", "read")) == [
        ("Renewed", False),
        ("News", True),
    ]


def test_chosen_topics_are_mailed_with_a_one_line_subject(mail):
    user = make_user("gohan", email="gohan@example.org", email_topics=["turn"])
    notify(user=user, topic=Topic.TURN, text="Your turn\nBcc: x@example.org", url="/battles/1/")
    notify(user=user, topic=Topic.NEWS, text="Not chosen")
    send()
    (sent,) = mail
    assert sent.recipients() == ["gohan@example.org"]
    assert "/battles/1/" in sent.body
    assert "\n" not in sent.subject


@pytest.mark.parametrize(
    ("error", "set_aside"),
    [
        (ConnectionRefusedError(), False),
        (smtplib.SMTPRecipientsRefused({"": (450, b"")}), False),
        (smtplib.SMTPRecipientsRefused({"": (550, b"")}), True),
    ],
)
def test_mail_that_fails_is_kept(mail, monkeypatch, error, set_aside):
    def fail(*args):
        raise error

    monkeypatch.setattr(sending, "send_mail", fail)
    notify(user=make_user("gohan", email="g@example.org", email_topics=["turn"]), topic=Topic.TURN, text="Go")
    send()
    assert Outgoing.objects.get().refused == set_aside
