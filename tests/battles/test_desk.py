import pytest
from django.urls import reverse
from django.utils import timezone

from battles import history, live
from battles.errors import Stale
from battles.forms.desk import tools
from battles.models import Fight
from battles.services import commands, desk, remarks
from dragonworld.rules.moves import Command
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry
from sheets.models import Character
from tests.battles.factories import concede, look, make_fight, move, ruled, sent
from tests.cast import make_user
from tests.sheets.factories import make_character


@pytest.fixture
def duel(owner, other):
    return make_fight(owner, other, kind="real")


def locked():
    return set(Character.objects.exclude(fight_id=None).values_list("name", flat=True))


def test_a_ruling_needs_a_gm_and_a_reason(duel, owner, gm):
    with pytest.raises(Forbidden):
        desk.void(**ruled(duel, owner))
    with pytest.raises(Denied, match="Give a reason"):
        desk.void(**ruled(duel, gm, reason=" \r\n"))
    assert look(duel).is_live


def test_every_tool_works_from_its_form_and_is_logged_twice(owner, other, gm, client_for):
    client = client_for(gm)
    spare = make_character(name="Nappa")

    def fresh():
        scene = make_fight([owner, make_character(name="Raditz")], other)
        return look(remarks.say(**sent(scene, owner), text="Hey!"), gm)

    keys = list(tools(fresh()))
    assert {"add", "bot", "dice", "end", "pause", "extend", "rewind", "void", "hide", "act:end"} < set(keys)
    for key in keys:
        scene, reason = fresh(), f"Because of {len(key)}"
        Fight.objects.update(created_at="2020-01-01T00:00Z")
        url = reverse("fight-desk", args=[scene.fight.pk], query={"tool": key})
        form = client.get(url).context["form"]
        data = {field.html_name: field.initial for field in form if field.initial is not None}
        data |= (
            {"character": spare.name, "answer-label": "Dizzy", "answer-name": "Dizzy"} if key != "bot" else {}
        )
        response = client.post(url, data | {"reason": reason, "seen": scene.fight.number})
        assert response.status_code == 302, (
            key,
            response.context["form"].errors,
            response.context["reason"].errors,
        )
        assert history.line(look(scene).fight, scene.fight.number + 1).remark == reason
        assert AuditEntry.objects.filter(url=scene.fight.get_absolute_url(), reason=reason).count() == 1


def test_a_ruling_from_an_old_screen_keeps_what_was_typed(duel, gm, client_for):
    move(duel, "rush")
    url = reverse("fight-desk", args=[duel.fight.pk], query={"tool": "void"})
    page = client_for(gm).post(url, {"reason": "Wrong sheet", "seen": duel.fight.number}).text
    assert all(text in page for text in ["moved on", "Wrong sheet"])
    assert look(duel).is_live


def test_the_audit_log_marks_a_gms_own_fight(gm, other, duel):
    desk.pause(**ruled(duel, gm), paused=True)
    desk.pause(**ruled(make_fight(gm, make_user("popo")), gm), paused=True)
    assert list(AuditEntry.objects.order_by("pk").values_list("own", flat=True)) == [False, True]


def test_a_rewind_adds_a_row_and_edits_none(duel, gm):
    scene = move(move(duel, "physical-strikes"), "end")
    rows = list(scene.fight.entries.order_by("number").values())
    scene = desk.rewind(**ruled(scene, gm), number=duel.fight.number)
    assert (scene.state, scene.fight.waiting_for) == (duel.state, "goku")
    assert list(scene.fight.entries.order_by("number").values())[:-1] == rows
    assert [line.number for line in history.standing(history.lines(scene.fight))] == [1, 2, 3]


def test_a_rewind_can_be_rewound(duel, gm):
    struck = move(duel, "physical-strikes")
    desk.rewind(**ruled(duel, gm), number=duel.fight.number)
    scene = desk.rewind(**ruled(duel, gm), number=struck.fight.number)
    assert scene.state == struck.state
    assert history.standing(history.lines(scene.fight))[-1].number == struck.fight.number


def test_a_rewind_revives_a_finished_fight_until_it_is_settled(duel, other, gm):
    concede(duel, other)
    scene = look(desk.rewind(**ruled(duel, gm), number=duel.fight.number))
    assert (scene.fight.status, scene.fight.winner, bool(scene.fight.deadline)) == ("live", "", True)
    assert set(scene.fight.participants.values_list("won", flat=True)) == {None}
    concede(duel, other)
    Fight.objects.update(settled_at=timezone.now())
    with pytest.raises(Denied, match="Reverse that first"):
        desk.rewind(**ruled(duel, gm), number=duel.fight.number)


def test_a_rewind_past_a_join_frees_the_latecomer_and_back_again(duel, gm):
    joined = desk.add_fighter(**ruled(duel, gm), character=make_character(name="Nappa"), side="Blue")
    assert (joined.fight.waiting_for, locked()) == ("goku", {"Goku", "Vegeta", "Nappa"})
    scene = desk.rewind(**ruled(duel, gm), number=duel.fight.number)
    assert (list(scene.seats), locked()) == (["goku", "vegeta"], {"Goku", "Vegeta"})
    scene = desk.rewind(**ruled(duel, gm), number=joined.fight.number)
    assert (list(scene.seats), len(locked())) == (["goku", "vegeta", "nappa"], 3)


@pytest.mark.parametrize("winner", ["Blue", ""])
def test_a_gm_ends_a_fight(duel, gm, winner):
    scene = desk.end(**ruled(duel, gm), winner=winner)
    assert (scene.fight.status, scene.fight.winner, scene.outcome.winner) == (
        "finished",
        winner,
        winner or None,
    )


def test_a_void_fight_frees_its_characters_and_takes_no_more(duel, owner, gm):
    fight = look(desk.void(**ruled(duel, gm))).fight
    assert (fight.status, fight.deadline, fight.waiting_for, locked()) == ("void", None, "", set())
    with pytest.raises(Denied, match="over"):
        commands.send(**sent(duel, owner), command=Command("goku", "end"))
    with pytest.raises(Denied, match="void"):
        desk.rewind(**ruled(duel, gm), number=1)


def test_roleplay_shows_in_the_log_until_a_gm_hides_it(duel, other, gm, client):
    def public():
        return client.get(duel.fight.get_absolute_url()).text + str(live.updates(duel.fight.pk, 0))

    scene = remarks.say(**sent(duel, other), text="<i>Kakarot!</i>\r\nYou fool.")
    assert public().count("&lt;i&gt;Kakarot!&lt;/i&gt;") == 2
    desk.hide(fight_id=duel.fight.pk, by=gm, reason="Rude", number=scene.fight.number)
    assert "Kakarot!" not in public()


def test_roleplay_posts_once_and_makes_nobody_stale(duel, owner, other):
    move_request, post = sent(duel, owner), sent(duel, other)
    remarks.say(**post, text="Hah!")
    with pytest.raises(Stale):
        remarks.say(**post, text="Hah!")
    assert commands.send(**move_request, command=Command("goku", "end")).fight.waiting_for == "vegeta"


def test_roleplay_has_a_limit(duel, owner):
    with pytest.raises(Denied, match="4,001 characters"):
        remarks.say(**sent(duel, owner), text="a" * 4001)
