"""In each of the other four games: two sheets, an approved custom move, and a fight to the end."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from battles.models import Fight
from dragonworld.rules.games import games
from tests.battles.factories import offer
from tests.browser.fighting import card, option, press, shown
from tests.browser.people import assert_accessible

MOVE = "Comet"


def fill(within, answers):
    for label, answer in answers.items():
        field = within.get_by_label(label).first
        field.check() if answer is True else field.fill(answer)


def build_sheet(page, game, name, answers, derived):
    page.goto("/characters/new/")
    page.get_by_role("navigation", name="Game").get_by_role("link", name=games()[game].name).click()
    expect(page.get_by_role("heading", name=f"{games()[game].name} sheet")).to_be_visible()
    page.get_by_label("Name").fill(name)
    fill(page.locator("#answers"), answers)
    expect(page.locator("#derived")).to_contain_text(derived)
    assert_accessible(page)
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


@pytest.fixture
def duel(person, owner, other, gm):
    """Ana, on a phone, builds a sheet and a custom move and challenges Bo. All end on the fight page."""

    def duel(game, *, sheet, derived, move):
        offer("dragon-world", game)
        ana, bo, referee = person(owner, phone=True), person(other), person(gm)
        build_sheet(bo, game, "Bo", {}, "")
        build_sheet(ana, game, "Ana", sheet, derived)

        ana.get_by_role("link", name="Build your own").click()
        ana.get_by_label("Name").fill(MOVE)
        fill(ana, move)
        assert_accessible(ana)
        ana.get_by_role("button", name="Submit for approval").click()
        expect(ana.locator("#techniques")).to_contain_text("Waiting for a GM")
        referee.goto("/")
        referee.get_by_role("link", name=f"{MOVE} for Ana").click()
        referee.get_by_role("button", name="Approve").click()
        expect(referee.get_by_text("The queue is empty")).to_be_visible()
        ana.reload()
        assert_accessible(ana)

        ana.goto("/battles/")
        ana.get_by_role("link", name="Start a fight").click()
        ana.get_by_role("button", name="Fight Bo").click()
        expect(ana.get_by_label("Bo's side")).to_be_visible()
        ana.get_by_role("button", name="Send the challenge").click()
        bo.goto("/")
        bo.get_by_role("link", name="Answer the invitation").click()
        bo.get_by_role("button", name="Accept").click()
        expect(bo.locator("#turn")).to_have_attribute("data-status", "live")
        referee.goto(bo.url)
        return SimpleNamespace(ana=ana, bo=bo, gm=referee)

    return duel


def catch_up(page):
    expect(page.locator("#turn")).to_have_attribute("data-number", str(Fight.objects.get().number))


def make(page, name, answers=None, *, check=False):
    """Make a move once the page has caught up, opening it first if it has questions."""
    catch_up(page)
    button = option(page, name)
    tile = button.locator("..")
    opens = button.evaluate("button => button.tagName == 'SUMMARY'")
    if opens and tile.get_attribute("open") is None:
        button.click()
    fill(tile, answers or {})
    if check:
        assert_accessible(page)
    press(page, tile.get_by_role("button", name="Confirm") if opens else button)


def assert_ana_wins(table, fate):
    for page in vars(table).values():
        expect(card(page, "Bo")).to_contain_text(fate)
        expect(page.locator("#log")).to_contain_text("Victory for Ana")
    fight = Fight.objects.get()
    assert (fight.status, fight.number) == ("finished", shown(table.ana))
    assert_accessible(table.bo)


def test_rage(duel):
    table = duel(
        "rage", sheet={"Max HP": "2,500", "Rage": "40"}, derived="2,500 / 2,500", move={"Ball": True}
    )
    if option(table.bo, "End turn").count():  # the dice set the order
        make(table.bo, "End turn")
    make(table.ana, "Strike", check=True)
    make(table.ana, "Add Power Points")
    make(table.ana, MOVE, {"MP to put in": "150", "Balls": "2"}, check=True)
    make(table.ana, "Launch")
    make(table.bo, "Counter", check=True)
    make(table.gm, "It fails")
    make(table.gm, "Roll the strikes", {"Strike": "400", MOVE: "900"}, check=True)
    expect(table.ana.locator("#log")).to_contain_text("hits Bo for 220")
    make(table.ana, "Bonus EXP")
    assert_ana_wins(table, "Knocked out")


def test_dbu(duel):
    sheet = {"Base Tier": "2", "Wound": "1d4(T) + 30"}
    table = duel("dbu", sheet=sheet, derived="2d4+30", move={"Signature": True})
    make(table.ana, "Energy Charge")
    make(table.gm, "They gain it", {"Ki cost": "2"})
    make(table.ana, MOVE, {"Ki wager": "5"}, check=True)
    make(table.gm, "The attack goes ahead", {"Distance": "10"}, check=True)
    make(table.bo, "Take the hit", check=True)
    make(table.gm, "Nothing follows", check=True)
    expect(card(table.ana, "Ana")).to_contain_text("39 / 50")
    make(table.ana, "Basic Attack")
    make(table.gm, "The attack goes ahead", {"Distance": "1"})
    make(table.bo, "Take the hit")
    assert_ana_wins(table, "Knocked out")


def test_martial_styles(duel):
    sheet = {"Melee attack": "30", "Str modifier": "3", "Martial ranks": "15"}
    table = duel("martial-styles", sheet=sheet, derived="4–11", move={"Usual damage": "35"})
    make(table.ana, "Attack", check=True)
    while not option(table.ana, "Grapple").count():  # a natural 1
        make(table.bo, "Rest")
        make(table.ana, "Attack")
    make(table.ana, "Grapple", {"Stamina to stake": "200"})
    expect(card(table.bo, "Bo")).to_contain_text("214")
    make(table.bo, "Escape", check=True)
    make(table.ana, MOVE)
    make(table.gm, "It takes effect", check=True)
    assert_ana_wins(table, "Knocked out")


def test_power_ratio_with_the_players_settling_the_referees_question(duel):
    sheet = {"Base Power": "75", "Bald": True}
    table = duel("power-ratio", sheet=sheet, derived="150 Base", move={"Amount": "2", "Armor-Piercing": True})
    make(table.ana, MOVE, check=True)
    expect(table.bo.locator("#turn")).to_contain_text("450 against 100")
    make(table.bo, "Parry", check=True)
    catch_up(table.ana)
    option(table.ana, "They die now").click()
    expect(confirm := table.bo.get_by_role("button", name="Agree")).to_be_visible()
    assert_accessible(table.bo)
    confirm.click()
    assert_ana_wins(table, "Dead")
