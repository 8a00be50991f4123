"""The odds on the buttons, the builder's plot, the matchup lab and the sparring bot."""

import re

from playwright.sync_api import expect

from tests.battles.factories import fighter, make_fight
from tests.browser.fighting import option, play, press
from tests.browser.people import assert_accessible
from tests.sheets.factories import make_character
from tests.techniques.factories import submit


def test_a_player_runs_a_sweep_and_replays_one_of_its_fights(person, owner):
    make_character(owner, "Goku")
    make_character(None, "Raditz", shared=True)
    page = person(owner, phone=True)
    page.goto("/")
    page.get_by_role("navigation", name="Site").get_by_role("link", name="Lab").click()
    page.get_by_role("button", name="Add Goku to Red").click()
    expect(page.get_by_role("button", name="Take Goku off Red")).to_be_visible()
    page.get_by_role("searchbox").fill("radi")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".roster li")).to_have_count(1)
    page.get_by_role("button", name="Add Raditz to Blue").click()
    page.get_by_label("Fights").select_option("100")
    page.get_by_label("Bots").select_option("easy")
    page.get_by_role("radio", name="Power Level").check()
    page.get_by_label("From").fill("250")
    page.get_by_label("To", exact=True).fill("4,000")
    assert_accessible(page)
    page.get_by_role("button", name="Run the fights").click()

    expect(page.locator("#status")).to_have_text("Done: 900 fights.", timeout=180_000)
    expect(page.get_by_role("button", name="Cancel")).to_be_hidden()
    expect(page.locator(".curve circle")).to_have_count(9)
    expect(page.locator("#verdict")).to_have_text("Blue dominates")
    page.get_by_role("link", name="4,000").click()
    expect(page.locator("#verdict")).to_have_text("Red dominates")
    expect(page.locator(".repertoires")).to_contain_text("Energy Blasts")
    assert_accessible(page)
    page.get_by_role("link", name="Replay a Red win").click()
    page.get_by_role("link", name="Back to the study").click()
    expect(page.locator("#result")).to_contain_text("At 4,000")


def test_an_estimate_shows_while_a_study_runs_and_stays_when_it_is_cancelled(person, owner):
    goku, page = make_character(owner, "Goku"), person(owner)
    page.goto(f"/lab/?red={goku.pk}&blue={goku.pk}&fights=5000&sweep=scale")
    page.get_by_role("button", name="Run the fights").click()
    expect(page.locator("#result")).to_contain_text("95% confidence interval")
    shown = page.locator("progress").get_attribute("value")
    expect(page.locator("progress")).not_to_have_attribute("value", shown)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#status")).to_have_text(re.compile(r"Cancelled after [\d,]+ of 45,000 fights"))
    expect(page.locator("#verdict")).to_be_visible()


def test_the_odds_follow_the_target_and_the_firings_and_then_show_on_each_reaction(person, owner, other, gm):
    hero = fighter(owner, techniques=["death-beam"])
    url = make_fight(hero, [other, fighter(gm, skills={"mobility": "C"})]).fight.get_absolute_url()
    page, foe = person(owner, phone=True), person(other, phone=True)
    page.goto(url)

    def odds():
        return expect(option(page, "Death Beam").locator(".odds > :visible"))

    odds().to_contain_text("65% hit")
    page.get_by_role("radio", name="Kami").check()
    odds().to_contain_text("45% hit")
    option(page, "Death Beam").click()
    page.get_by_label("Firings").fill("2")
    page.get_by_label("Firings").blur()
    odds().to_contain_text("58% hit")
    page.get_by_role("radio", name="Vegeta").check()
    odds().to_contain_text("80% hit")
    assert_accessible(page)
    play(page, "Energy Blasts", "End the turn")

    foe.goto(url)
    for name in ("Guard", "Rapid Movement", "Resolve"):
        expect(option(foe, name)).to_contain_text(re.compile(r"[\d.]+ HP lost 100% standing"))
    expect(option(foe, "Clash")).to_contain_text("% to win")
    assert_accessible(foe)


def test_the_builder_and_the_queue_plot_a_technique_against_a_chosen_defense(person, owner, gm):
    hero = make_character(owner)
    builder, queue = person(owner, phone=True), person(gm)
    builder.goto(f"/techniques/new/?character={hero.pk}")
    queue.goto(f"/admin/techniques/submission/{submit(hero).submitted_id}/")
    for page in (builder, queue):
        expect(page.locator("#chances")).to_contain_text("45% to hit")
        page.get_by_label("Against Defense").select_option("16")
        expect(page.locator("#chances")).to_contain_text("25% to hit")
        assert_accessible(page)
    builder.get_by_role("radio", name="Homing").check()
    expect(builder.locator("#chances")).to_contain_text("51% to hit")


def test_a_visitor_finishes_a_practice_fight(person):
    page = person(phone=True)
    page.goto("/")
    page.get_by_role("button", name="Try a practice fight").click()
    lesson, finale = page.locator("#lesson"), page.locator(".finale")
    for tip, move in (
        ("Attack.", "Kamehameha"),
        ("Attack again.", "Kamehameha"),
        ("The free attack.", "Physical Strikes"),
        ("End the turn.", "End the turn"),
        ("React.", "Guard"),  # by now the bot has played its turn in the worker
    ):
        expect(lesson).to_contain_text(tip)
        play(page, move)
    assert_accessible(page)
    attacks = re.compile("^(Super Kamehameha|Kamehameha|Physical Strikes)$")
    while not finale.count():
        attack = page.locator("#moves button.move", has=page.locator(".name", has_text=attacks))
        press(page, (attack if attack.count() else page.locator("#moves .flow button")).last)
        expect(finale.or_(page.locator("#moves"))).to_be_visible()
    expect(lesson.get_by_role("link", name="Build your own fighter")).to_be_visible()
    assert_accessible(page)
    stranger = person(refusals=[404])
    assert stranger.goto(page.url).status == 404
