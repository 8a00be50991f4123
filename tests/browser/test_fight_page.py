"""The fight page under clumsy fingers and bad connections."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from battles.services import joining, remarks
from tests.battles.factories import a_gm, fighter, look, make_fight, move, overdue, sent
from tests.browser.fighting import card, logged, option, play, shown, watch
from tests.browser.people import assert_accessible, say_yes
from tests.cast import make_user
from tests.site import eventually


@pytest.fixture
def duel(person, owner, other):
    return make_fight(fighter(owner, techniques=["ki-suppression"]), other)


def test_a_double_click_acts_once_even_if_the_answer_comes_between(person, duel, owner):
    page = watch(person(owner), duel)
    play(page, "Physical Strikes")
    option(page, "Physical Strikes").dispatch_event("click", {"detail": 2})
    play(page, "Rush")
    assert look(duel).fight.number == duel.fight.number + 2


def test_a_tab_that_fell_behind_changes_nothing_and_catches_up(person, duel, owner):
    page = person(owner, refusals=[409], outages=True)
    page.route("**/stream/*", lambda route: route.abort())
    watch(page, duel)
    scene = move(duel, "rush")
    play(page, "Physical Strikes")
    expect(page.get_by_text("The fight has moved on")).to_be_visible()
    assert look(duel).fight.number == scene.fight.number == logged(page)[-1]


def test_a_move_overtakes_a_refresh_that_is_on_its_way(person, duel, owner, other):
    page, held = watch(person(owner), duel), []
    page.route("**/stage/*", lambda route: held.append((route, route.fetch())), times=1)
    remarks.say(**sent(duel, other), text="Hurry up.")
    eventually(lambda: page.wait_for_timeout(10) or held)
    play(page, "Physical Strikes")
    with page.expect_response("**/stage/*"):
        held[0][0].fulfill(response=held[0][1])
    play(page, "End")
    expect(page.locator("#status")).to_have_text("Waiting for Vegeta")
    expect(page.locator("#log").get_by_text("Hurry up.")).to_have_count(1)
    assert logged(page) == list(range(1, look(duel).fight.number + 1))


def test_a_refresh_that_was_overtaken_does_not_bring_back_an_old_screen(person, duel, owner):
    page, held = watch(person(owner, refusals=[409]), duel), []
    page.route("**/stage/*", lambda route: held.append((route, route.fetch())), times=1)
    move(duel, "rush")
    eventually(lambda: page.wait_for_timeout(10) or held)
    play(page, "Physical Strikes", "Physical Strikes")  # The first is refused, as the page was behind.
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#refresher.htmx-request")).to_have_count(0)
    assert shown(page) == look(duel).fight.number == duel.fight.number + 2


def test_a_restart_in_mid_turn_loses_nothing(person, site, duel, owner):
    page, visitor = (watch(person(user, outages=True), duel) for user in (owner, None))
    play(page, "Energy Blasts")
    rolled = page.locator("#log .entry").last.inner_text()
    site.stop()
    expect(visitor.get_by_text("Reconnecting")).to_be_visible()
    scene = move(move(look(duel), "rush"), "end")
    site.start()
    for each in (page, visitor):
        expect(each.locator("#status")).to_have_text("Waiting for Vegeta")
        assert logged(each) == list(range(1, scene.fight.number + 1))
    page.reload()
    assert rolled in page.locator("#log .entry").all_inner_texts()


def test_a_refusal_and_anothers_post_keep_what_was_typed(person, duel, owner, other):
    page = watch(person(owner, phone=True, refusals=[422]), duel)
    option(page, "Ki Suppression").click()
    amount = page.locator(".option[open] input").first
    amount.fill("over 9000")
    amount.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    remarks.say(**sent(duel, other), text="Hurry up.")
    expect(page.locator("#log")).to_contain_text("Hurry up.")
    expect(amount).to_have_value("over 9000")
    expect(amount).to_be_focused()
    amount.fill("5")
    amount.press("Enter")
    expect(card(page, "Goku")).to_contain_text("Power Level 5")


def test_a_turn_is_played_by_keyboard(person, duel, owner):
    page = watch(person(owner), duel)
    for key in ("Tab", "Enter", "Tab"):  # by way of the skip link
        page.keyboard.press(key)
    expect(option(page, "Physical Strikes")).to_be_focused()
    for count in (1, 2):
        page.keyboard.press("Enter")
        expect(card(page, "Vegeta")).to_contain_text(f"Incoming {count}")
    expect(page.locator("#status")).to_be_focused()


def test_the_claim_appears_when_time_runs_out(person, duel, other):
    page = watch(person(other), overdue(duel, by=-timedelta(seconds=2)))
    page.get_by_role("button", name="Claim the knock-out").click()
    say_yes(page)
    expect(page.locator("#status")).to_have_text("Vegeta wins")


def test_a_take_back_is_asked_for_and_struck_from_the_log(person, duel, owner, other):
    goku, vegeta = watch(person(owner), duel), watch(person(other, phone=True), duel)
    play(goku, "Energy Blasts")
    goku.get_by_role("button", name="Take back").click()
    vegeta.get_by_role("button", name="Agree").click()
    expect(goku.locator(".undone").first).to_contain_text("Energy Blasts")
    expect(card(goku, "Goku").locator(".bar.energy")).to_contain_text("100 / 100")


def test_a_gm_hides_roleplay_from_open_pages_and_reorders_the_fighters(person, owner, other, gm):
    scene = make_fight(owner, other, make_user("frieza"))
    player, visitor, desk = (watch(person(user), scene) for user in (other, None, gm))
    player.get_by_label("Roleplay").fill("Something rude")
    player.get_by_role("button", name="Post").click()
    expect(visitor.locator("#log")).to_contain_text("Something rude")
    expect(player.get_by_label("Roleplay")).to_have_value("")

    def rule(tool, fill_in):
        desk.get_by_role("link", name="GM's desk").click()
        desk.get_by_role("link", name=tool).click()
        fill_in()
        desk.get_by_label("Reason").fill("House rules")
        assert_accessible(desk)
        desk.get_by_role("button", name=tool).click()

    rule("Hide someone's text", lambda: desk.get_by_text("Something rude").click())
    expect(visitor.locator("#log")).not_to_contain_text("Something rude")

    def put_frieza_second():
        desk.get_by_role("radio", name="Frieza").check()
        desk.get_by_label("Place in the turn order").fill("2")

    rule("Move a fighter in the turn order", put_frieza_second)
    expect(visitor.locator(".fighter h3")).to_have_text(["Goku", "Frieza", "Vegeta"])


def test_a_latecomer_who_is_watching_becomes_a_player(person, duel, other):
    frieza = make_user("frieza")
    fighter(frieza)
    page = watch(person(frieza), duel)
    page.get_by_role("link", name="Ask to join").click()
    page.get_by_role("button", name="Ask to join").click()
    expect(page.get_by_text("asks to join")).to_be_visible()
    joining.respond(fight_id=duel.fight.pk, by=a_gm(), entrant="frieza", agree=True)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Frieza")
    expect(page.get_by_role("button", name="Concede")).to_be_visible()


def test_a_phone_opens_on_what_was_said_what_is_coming_and_a_reaction(person, duel, owner, other):
    remarks.say(**sent(duel, owner), text="Dodge this!")
    move(move(look(duel), "energy-blasts"), "end")
    page = watch(person(other, phone=True), duel)
    expect(page.locator(".recap")).to_have_text("Goku: Dodge this!")
    for part in (card(page, "Goku"), page.locator("#turn .threats"), option(page, "Guard")):
        expect(part).to_be_in_viewport()


def test_home_catches_up_when_its_reader_comes_back(person, duel, other):
    page = person(other)
    page.goto("/")
    expect(page.get_by_text("Waiting for Goku")).to_be_visible()
    move(duel, "end")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("link", name="Your move, Vegeta")).to_be_visible()
    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_what_is_swapped_in_works_as_soon_as_it_shows(person, owner):
    page = person(owner)
    page.goto("/")
    requests = page.evaluate("""() => new Promise((resolve) => {
        const freshen = () => document.dispatchEvent(new Event("visibilitychange"));
        let requests = 0;
        document.addEventListener("htmx:beforeRequest", () => requests++);
        new MutationObserver((_, observer) => {
            observer.disconnect();
            freshen();
            resolve(requests);
        }).observe(document.querySelector("#home").parentElement, { childList: true });
        freshen();
    })""")
    assert requests == 2


def test_a_refused_challenge_opens_at_its_reason(person, owner, other):
    fighter(owner, approved=False)
    page = person(owner, phone=True)
    page.goto(f"/battles/new/?opponent={fighter(other).pk}")
    page.set_viewport_size({"width": 360, "height": 400})
    page.get_by_label("Real Challenge").check()
    page.get_by_role("button", name="Send the challenge").click()
    say_yes(page)
    expect(page.get_by_text("needs a GM's approval")).to_be_in_viewport()


def test_an_unsent_post_outlives_a_reload(person, duel, owner):
    page = watch(person(owner), duel)
    page.get_by_label("Roleplay").fill("Three paragraphs of screaming")
    page.reload()
    expect(page.get_by_label("Roleplay")).to_have_value("Three paragraphs of screaming")


def test_tabs_in_the_background_leave_the_browser_its_connections(person, duel):
    """Six open streams would hang every other request to the site."""
    context = person().context
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for _ in range(7):
        page = watch(context.new_page(), duel)
        page.evaluate(hide, True)
    move(duel, "end")
    page.evaluate(hide, False)
    expect(page.locator("#status")).to_have_text("Waiting for Vegeta")


def test_any_name_and_any_power_level_fit_a_phone(person, owner, other):
    giant = fighter(owner, name="Wolfeschlegelsteinhausenbergerdorff", power_level=10**30)
    scene = make_fight(giant, fighter(other, name="فيجيتا", power_level=40_000_000_000))
    page = watch(person(owner, phone=True), scene)
    expect(page.locator("#status")).to_be_in_viewport()
    play(page, "Energy Blasts")
    card(page, giant.name).get_by_text("Power Level").click()
    expect(card(page, giant.name).get_by_text(f"{10**30:,}").first).to_be_visible()
    assert_accessible(page)
