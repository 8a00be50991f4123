from datetime import UTC, datetime

import pytest
from django.contrib import admin
from django.contrib.auth import get_user

from dragonworld.world import calendar
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, Location, World
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import governing, people, tokens, worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify
from sheets.services import travel
from tests.cast import make_user
from tests.sheets.factories import make_character


@pytest.fixture
def save(gm, client_for):
    """Open the settings page, and send one section back with some fields changed."""
    client = client_for(gm)

    def save(key, meanwhile=lambda: None, **changes):
        sections = client.get("/gm/world/").context["sections"]
        form = next(each.make(None) for each, _ in sections if each.key == key)
        shown = {field.html_name: changes.get(field.name, field.value()) for field in form}
        meanwhile()
        return client.post("/gm/world/", shown | {"section": key})

    return save


@pytest.mark.parametrize("section", ["community", "play", "calendar", "dragon-world"])
def test_saving_what_is_shown_changes_nothing(save, section):
    assert save(section).status_code == 302
    assert not AuditEntry.objects.exists()


def test_a_change_is_audited_with_both_values(save):
    save("play", starting_power="40 billion")
    assert AuditEntry.objects.get().action.endswith("starting power from 1,000 to 40,000,000,000")


def test_a_world_without_dragon_world_can_hide_odds(save):
    save("community", games=["rage"])
    assert worlds.current().show_odds
    save("community", show_odds="")
    assert not worlds.current().show_odds


def test_house_rules_keep_only_what_differs(save):
    save("dragon-world", league_dr="3")
    world = worlds.current()
    assert world.house_rules == {"dragon-world": {"league_dr": 3}}
    assert worlds.house_rules(world, "dragon-world")["league_attack"] == 1


def test_a_community_brings_its_own_date_and_clock(save):
    save("calendar", age="912", quarter=2, time_zone="Asia/Tokyo", next_quarter_at="2999-01-01T09:00")
    world = worlds.current()
    assert (calendar.quarter_name(world), world.quarter) == ("Q3, Age 912", 0)
    assert world.next_quarter_at == datetime(2999, 1, 1, tzinfo=UTC)


def test_a_stale_calendar_form_neither_undoes_nor_repeats_a_quarter(save):
    save("calendar", meanwhile=lambda: World.objects.update(quarter=1))
    assert calendar.quarter_name(worlds.current()) == "Q2, Age 900"
    assert "has passed" in save("calendar", next_quarter_at="2020-01-06T00:00").text


def test_a_role_moves_but_never_vanishes(gm):
    earth = worlds.location_for(Location.Role.START)
    with pytest.raises(Denied, match="role"):
        governing.delete_location(by=gm, place=earth)
    with pytest.raises(Denied, match="other realm"):
        governing.save_location(by=gm, pk=None, name="Limbo", realm="afterlife", role="start")
    with pytest.raises(Denied, match="already"):
        governing.save_location(by=gm, pk=None, name="EARTH", realm="universe", role="start")
    make_character(location=earth)
    namek = governing.save_location(by=gm, pk=None, name="Namek", realm="universe", role="start")
    assert worlds.location_for(Location.Role.START) == namek
    with pytest.raises(Denied, match="Characters are here"):
        governing.delete_location(by=gm, place=earth)


def test_a_place_stays_while_someone_is_on_their_way(gm, owner):
    namek = governing.save_location(by=gm, pk=None, name="Namek", realm="universe", role="")
    travel.set_out(character=make_character(owner), by=owner, destination=namek)
    with pytest.raises(Denied, match="on their way"):
        governing.delete_location(by=gm, place=namek)


def test_a_suspension_ends_sessions_and_tokens_until_it_is_lifted(gm, owner, client_for):
    client, (_, secret) = client_for(owner), tokens.issue(user=owner, name="bot")
    client_for(gm).post(f"/gm/people/{owner.pk}/", {"do": "suspend", "reason": "Spam"})
    assert get_user(client).is_anonymous
    assert tokens.authenticate(secret=secret) is None
    assert AuditEntry.objects.get().reason == "Spam"
    client_for(gm).post(f"/gm/people/{owner.pk}/", {"do": "restore"})
    assert tokens.authenticate(secret=secret).user == owner


def test_two_gms_cannot_remove_each_other(gm):
    rival = make_user("piccolo", is_gm=True)
    people.set_gm(by=gm, user=type(rival).objects.get(pk=rival.pk), is_gm=False)
    with pytest.raises(Forbidden):
        people.set_gm(by=rival, user=gm, is_gm=False)
    with pytest.raises(Denied, match="needs a GM"):
        people.set_gm(by=gm, user=gm, is_gm=False)


def test_the_audit_log_marks_a_gms_own_characters(gm, owner, client_for):
    audit(by=gm, action="Healed Goku", owners=[owner.pk])
    audit(by=gm, action="Healed Kami", owners=[None, gm.pk])
    assert [entry.action for entry in client_for(gm).get("/gm/audit/?own").context["page"]] == ["Healed Kami"]


def test_the_admin_offers_no_librarys_tables():
    assert {model._meta.app_label for model in admin.site._registry} <= {"techniques", "sheets", "battles"}


def test_marking_all_read_spares_what_came_since(owner, client_for):
    notify(user=owner, topic=Topic.NEWS, text="Seen")
    seen = owner.notices.get()
    notify(user=owner, topic=Topic.NEWS, text="New")
    client_for(owner).post(f"/inbox/read/{seen.pk}/")
    assert owner.notices.get(read=False).text == "New"


@pytest.mark.parametrize("query", ["page=0", "page=x", f"page={'9' * 30}", "page=²", "q=%00"])
def test_an_odd_query_gives_the_first_page(gm, client_for, query):
    assert list(client_for(gm).get(f"/gm/people/?{query}").context["page"]) == [gm]


@pytest.mark.parametrize("games", [["dragon-world"], ["rage"]])
def test_a_world_shows_nothing_of_the_games_that_it_does_not_offer(gm, client_for, games):
    governing.change_settings(by=gm, games=games)
    client = client_for(gm)
    pages = "".join(client.get(address).text for address in ("/", "/gm/", "/characters/new/"))
    assert ("Age 900" in pages, "Forms, items and traits" in pages) == ("rage" not in games,) * 2
    assert ("Rage" in pages, "Martial Styles" in pages) == ("rage" in games, False)
    settings = client.get("/gm/world/").text
    assert ("Starting Zeni" in settings, "Hours to take a turn" in settings) == ("rage" not in games, True)
