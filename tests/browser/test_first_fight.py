"""From an empty world to a knock-out, with a browser for each person."""

from playwright.sync_api import expect

from battles.models import Fight
from tests.browser.fighting import card, logged, option, play, shown
from tests.browser.people import assert_accessible
from tests.cast import PASSWORD

MOST_TURNS = 80


def sign_up(page, name, button="Sign up"):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def build_character(page, player, name):
    page.goto("/accounts/signup/")
    sign_up(page, player)
    page.get_by_role("link", name="Create a character").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Name").press("Enter")
    for rank, points in (("Combat Z", 12), ("Ki Control B", 7)):
        page.get_by_role("button", name=rank).click()
        expect(page.locator(".points")).to_contain_text(f"{points} of 20")


def take_turn(page, attack):
    """React, attack three times and end the turn: six clicks. False once the fight is over."""
    for name, group in [
        ("Guard", "Reaction"),
        ("Resolve", ""),
        (attack, "Standard Action"),
        ("Energy Blasts", "Standard Action"),
        ("Physical Strikes", "Free attack"),
        ("End", ""),
    ]:
        if option(page, name, group).count():
            play(page, name, group=group)
    return page.locator("#turn").get_attribute("data-status") == "live"


def test_two_players_fight_to_a_knock_out_while_a_visitor_watches(person, site):
    gm, goku, vegeta, visitor = person(), person(phone=True), person(), person(color_scheme="dark")
    gm.goto(site.first_gm_link)
    sign_up(gm, "Kami", "Become the first GM")
    build_character(vegeta, "bulma", "ベジータ")
    build_character(goku, "chichi", "Goku")

    goku.get_by_role("link", name="Build your own").click()
    goku.get_by_label("Name").fill("Solar Lance")
    goku.get_by_role("radio", name="Damaging", exact=False).first.check()
    goku.get_by_role("button", name="Submit for approval").click()
    expect(goku.locator("#techniques")).to_contain_text("Waiting for a GM")
    gm.goto("/")
    gm.get_by_role("link", name="Solar Lance for Goku").click()
    gm.get_by_role("button", name="Approve").click()
    expect(gm.get_by_text("The queue is empty")).to_be_visible()

    goku.goto("/battles/")
    goku.get_by_role("link", name="Start a fight").click()
    goku.get_by_role("button", name="Fight ベジータ").click()
    expect(goku.get_by_label("ベジータ's side")).to_have_value("Blue")
    goku.get_by_role("button", name="Send the challenge").click()
    vegeta.goto("/")
    vegeta.get_by_role("link", name="Answer the invitation").click()
    vegeta.get_by_role("button", name="Accept").click()
    visitor.goto("/battles/")
    visitor.get_by_role("link", name="Goku vs ベジータ").click()
    expect(visitor.get_by_role("heading", name="Waiting for Goku")).to_be_visible()

    expect(goku.get_by_role("heading", name="Your move, Goku")).to_be_visible()
    assert_accessible(goku)
    take_turn(goku, "Solar Lance")
    expect(visitor.locator("#log")).to_contain_text("Solar Lance")
    expect(visitor.get_by_role("log")).to_contain_text("Waiting for ベジータ")
    expect(vegeta.locator("#turn [aria-current=step]")).to_have_text("React")
    expect(vegeta.locator("#turn .threats > li")).to_have_count(3)
    assert_accessible(vegeta)

    turns = [(vegeta, "Energy Blasts"), (goku, "Solar Lance")] * (MOST_TURNS // 2)
    for page, attack in turns:
        expect(page.locator("#status")).to_contain_text("Your move")
        assert (
            page.locator("#log").evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight") < 80
        )
        if not take_turn(page, attack):
            break

    fight = Fight.objects.get()
    assert fight.status == "finished"
    loser = fight.participants.filter(won=False).first()
    for page in (goku, vegeta, visitor):
        expect(card(page, loser.name)).to_contain_text("Knocked out")
        assert (shown(page), logged(page)) == (fight.number, list(range(1, fight.number + 1)))
    assert_accessible(visitor)
