"""Fights as the Discord channel hears of them. How the outbox copes with failures is tested beside it."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from battles import history
from battles.actors import Actor
from battles.models import Fight
from battles.services import challenges, commands, desk, motions, practice, remarks, timekeeping
from dragonworld.rules.games import games
from dragonworld.world.jobs.outbox import send_email, send_to_fight_channel
from dragonworld.world.markup import discord_text
from dragonworld.world.models import Outgoing, User
from dragonworld.world.models.accounts import Topic
from tests.battles.factories import (
    concede,
    fighter,
    invite,
    look,
    make_fight,
    move,
    random_spar,
    ruled,
    seeded,
    send,
    sent,
    statements,
)
from tests.cast import make_user
from tests.sheets.factories import make_character
from tests.techniques.factories import teach
from tests.world.conftest import discord, mail  # noqa: F401
from tests.world.discord import connect

GOKU, VEGETA, KAMI, THREAD = "1" * 18, "2" * 18, "3" * 18, "7" * 18


@pytest.fixture
def heard(discord, owner, other, gm):  # noqa: F811
    """`heard()` sends what waits, and gives what has arrived since the last call."""
    connect()
    for user, id in ((owner, GOKU), (other, VEGETA), (gm, KAMI)):
        User.objects.filter(pk=user.pk).update(discord_id=id)

    def heard():
        while send_to_fight_channel():
            pass
        posts, discord.posts = discord.posts, []
        assert all(post["allowed_mentions"]["parse"] == [] for post in posts)
        return posts

    heard.discord = discord
    return heard


def pinged(posts):
    return [post["allowed_mentions"]["users"] for post in posts]


def test_a_challenge_and_the_start_are_posted(heard, owner, other):
    fight = invite(owner, other)
    [challenge] = heard()
    assert "Goku vs Vegeta" in challenge["content"]
    challenges.accept(fight_id=fight.pk, by=other)
    [start] = heard()
    assert start["content"].startswith("**Goku vs Vegeta** has begun.")
    assert pinged([challenge, start]) == [[VEGETA], [GOKU]]


def test_a_turn_is_posted_when_it_ends_and_pings_only_the_next_player(heard, owner, other, settings):
    scene = make_fight([owner, make_user("gohan", discord_id="4" * 18)], other)
    scene = move(scene, "end")
    heard()
    scene = move(scene, "physical-strikes")
    remarks.say(**sent(scene, owner), text="Words that a GM may hide")
    assert not heard()
    scene = move(look(scene), "end")
    [post] = heard()
    for part in (
        "**Round 1: Gohan's turn**",
        "Attack Roll",
        "1d20 (",
        "Power Level 1,000",
        "League 0 vs Vegeta",
        f"Next: **Vegeta**. Due <t:{int(scene.fight.deadline.timestamp())}:R>.",
        f"<{settings.SITE_URL}/battles/{scene.fight.pk}/>",
    ):
        assert part in post["content"]
    assert "may hide" not in post["content"]
    assert "Goku's turn" not in post["content"]
    assert pinged([post]) == [[VEGETA]]
    assert other.notices.get(topic="turn").text.endswith("it is Vegeta's move.")


def test_someone_who_wants_no_pings_still_has_their_turns_posted(heard, owner, other):
    User.objects.update(discord_topics=[])
    concede(move(make_fight(owner, other), "end"), other)
    posts = heard()
    assert pinged(posts) == [[]] * 5  # the challenge, the start, two turns and the result
    assert not any("<@" in post["content"] for post in posts)


def test_the_last_turn_comes_before_the_result_whose_link_unfurls(heard, owner, other, settings):
    User.objects.update(discord_topics=Topic.values)
    scene = make_fight(owner, other)
    heard()
    concede(scene, other)
    turn, result = heard()
    assert "**Vegeta**: Knocked out" in turn["content"]
    assert f"Goku wins. {settings.SITE_URL}/battles/{scene.fight.pk}/\n" in result["content"]
    assert pinged([turn, result]) == [[], [GOKU]]


def test_an_npcs_turn_pings_the_gms(heard, owner):
    scene = make_fight(owner, make_character(None, "Raditz"))
    heard()
    move(scene, "end")
    assert pinged(heard()) == [[KAMI]]


def test_a_reminder_and_a_request_ping_whoever_must_answer(heard, owner, other):
    scene = make_fight(owner, other)
    heard()
    Fight.objects.update(deadline=timezone.now() + timedelta(hours=2))
    timekeeping.remind()
    timekeeping.remind()
    motions.change_dice(**sent(scene, owner))
    reminder, request = heard()
    assert "left to move" in reminder["content"]
    assert "asks to roll dice at the table" in request["content"]
    assert pinged([reminder, request]) == [[GOKU], [VEGETA]]


def test_a_rewind_past_a_posted_turn_is_posted_too(heard, owner, other, gm):
    scene = move(make_fight(owner, other), "end")
    heard()
    desk.rewind(**ruled(scene, gm), number=2)
    [post] = heard()
    assert "~~**Round 1: Vegeta's turn**~~" in post["content"]
    assert "A GM rewinds" in post["content"]
    assert pinged([post]) == [[GOKU]]


def test_a_fights_thread_gets_all_of_its_posts(heard, owner, other):
    link = f"https://discord.com/channels/{'9' * 18}/{THREAD}"
    concede(move(make_fight(owner, other, discord_thread=link), "end"), other)
    assert {post["thread_id"] for post in heard()} == {THREAD}
    make_fight(owner, other)
    assert {post.get("thread_id") for post in heard()} == {None}


def test_a_technique_named_everyone_pings_nobody(heard, owner, other, gm):
    hero = fighter(owner, name=f"<@{KAMI}> @here")
    teach(hero, gm, "@everyone")
    scene = make_fight(hero, other)
    heard()
    name = next(option.move for option in scene.prompt.options if option.label.startswith("@everyone"))
    move(move(scene, name), "end")
    [post] = heard()
    assert "@\u200beveryone" in post["content"]
    assert not any(mention in post["content"] for mention in ("@everyone", "@here", f"<@{KAMI}>"))
    assert pinged([post]) == [[VEGETA]]


def test_a_turn_of_over_2000_characters_arrives_whole_and_pings_once(heard, owner, other):
    names = [f"{letter * 50}" for letter in "ABCDEFGHIJKLMN"]
    scene = make_fight(owner, [fighter(other), *(fighter(other, name=name) for name in names)])
    heard()
    move(move(scene, "physical-strikes"), "end")
    posts = heard()
    assert len(posts) > 1
    assert pinged(posts) == [[]] * (len(posts) - 1) + [[VEGETA]]
    assert all(f"\n**{name}**: HP" in "".join(f"\n{post['content']}" for post in posts) for name in names)


@pytest.mark.parametrize("answer", [(429, {"message": "Slow", "retry_after": 9.5}), (502, "Bad gateway")])
def test_moves_go_on_while_discord_fails_and_their_turns_arrive_in_order(heard, owner, other, answer):
    scene = make_fight(owner, other)
    heard()
    heard.discord.answers.append(answer)
    for _ in range(3):
        scene = move(scene, "end")
        assert not heard()
    Outgoing.objects.update(due_at=timezone.now())
    headings = [post["content"].split("\n")[1].strip("*") for post in heard()]
    assert headings == ["Round 1: Goku's turn", "Round 1: Vegeta's turn", "Round 2: Goku's turn"]


def test_a_turn_is_queued_in_its_moves_transaction(heard, owner, other):
    scene = make_fight(owner, other)
    heard()
    with transaction.atomic():
        move(scene, "end")
        assert Outgoing.objects.count() == 1
        transaction.set_rollback(True)
    assert not heard()


def test_practice_is_not_posted(heard, owner):
    fight = practice.start_lesson(actor=Actor(owner), who="owner")
    assert not commands.concede(
        fight_id=fight.pk, actor=Actor(owner), seen=None, entrant=practice.PUPIL
    ).prompt
    assert not heard()


def test_a_move_within_a_turn_pays_nothing_for_discord(heard, owner, other):
    scene = make_fight(owner, other)
    with statements() as queries:
        move(scene, "physical-strikes")
    assert not any("world_channel" in sql for sql in queries)


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_game_posts_each_event_once_and_pings_whoever_it_waits_on(game, heard, owner, other, gm):
    ids, posted = {owner.pk: GOKU, other.pk: VEGETA}, ""
    with seeded(2) as random:
        scene = random_spar(game, random, "ab", [owner, other])
        for _ in range(40):
            posted += "".join(f"{post['content']}\n" for post in heard())
            if not scene.prompt:
                break
            waited = scene.fight.waiting_for
            scene = send(scene, game.choose(scene.state, scene.prompt, "random", random))
            seat = scene.seats.get(scene.fight.waiting_for)
            if seat and seat.entrant != waited:
                assert [id for row in Outgoing.objects.all() for id in row.pings] == [ids[seat.user_id]]
    if scene.prompt:
        scene = desk.end(**ruled(scene, gm), winner="")
    posted += "".join(f"{post['content']}\n" for post in heard())
    said = [event.text for line in history.lines(scene.fight) for event in line.record.events]
    lines = [line.strip("*") for line in posted.split("\n")]
    assert [line for line in lines if line in set(map(discord_text, said))] == list(map(discord_text, said))


def test_a_turn_reaches_by_mail_someone_who_asked_for_that(mail, owner, other):  # noqa: F811
    User.objects.filter(pk=other.pk).update(email="vegeta@example.org", email_topics=["turn"])
    move(make_fight(owner, other), "end")
    while send_email():
        pass
    [letter] = mail
    assert letter.recipients() == ["vegeta@example.org"]
    assert "it is Vegeta's move" in letter.subject
