"""A 2v2 with a Transformation, a Clash, an Area attack, a Status and a flight; then fusion and copies."""

from playwright.sync_api import expect

from battles.models import Fight
from tests.battles.factories import fighter, make_fight
from tests.browser.fighting import card, play, press, watch
from tests.browser.people import assert_accessible, say_yes
from tests.cast import make_user
from tests.sheets.factories import make_gear
from tests.techniques.factories import teach


def roll(page, *rolls):
    """The fight uses dice from the table, which is how this test knows what they show."""
    for faces in rolls:
        page.get_by_label("Type the faces").fill(faces)
        press(page, page.get_by_role("button", name="Enter dice"))


def test_two_teams_fight_by_clicking(person, owner, other, gm):
    users = {"Goku": owner, "Krillin": make_user("krillin"), "Vegeta": other, "Nappa": make_user("nappa")}
    kaioken = make_gear("Kaioken", "form", effects={"multiplier": "2"})
    fighter(owner, gear=[kaioken])
    fighter(users["Krillin"], techniques=["solar-flare"])
    fighter(other)
    teach(fighter(users["Nappa"]), gm, "Giant Storm", targeting="area")
    goku, krillin, vegeta, nappa = (person(user, phone=name != "Goku") for name, user in users.items())

    goku.goto("/battles/new/")
    for button in ("Team up with Krillin", "Fight Vegeta", "Fight Nappa"):
        goku.get_by_role("button", name=button).click()
        expect(goku.get_by_label(f"{button.split()[-1]}'s side")).to_be_visible()
    goku.get_by_label("Roll dice at the table").check()
    goku.get_by_role("button", name="Send the challenge").click()
    for page in (krillin, vegeta, nappa):
        page.goto("/")
        page.get_by_role("link", name="Answer the invitation").click()
        page.get_by_role("button", name="Accept").click()

    play(goku, "Kaioken")
    expect(card(vegeta, "Goku")).to_contain_text("Power Level 2,000")
    card(goku, "Nappa").get_by_role("heading").click()
    play(goku, "Energy Blasts", group="Standard Action")
    roll(goku, "15", "1 1")
    expect(goku.get_by_role("radio", name="Nappa")).to_be_checked()
    play(goku, "End")

    play(krillin, "Solar Flare")
    roll(krillin, "9", "1")
    expect(card(goku, "Vegeta")).to_contain_text("Stunned")
    assert_accessible(krillin)
    play(krillin, "End")

    play(vegeta, "Flee", "End")
    expect(card(goku, "Vegeta")).to_contain_text("Fleeing")

    expect(nappa.locator("#turn .threats")).to_contain_text("Goku's Energy Blasts")
    play(nappa, "Clash with Energy Blasts")
    roll(nappa, "6 6")
    expect(card(krillin, "Goku").locator(".bar.life")).not_to_contain_text("100 / 100")
    play(nappa, "Giant Storm")
    roll(nappa, "2", "8 8")
    for name in ("Krillin", "Vegeta"):
        expect(card(nappa, name)).to_contain_text("Incoming 1")
    play(nappa, "End")

    for page in (goku, krillin, vegeta):
        play(page, "Resolve", "End")
    expect(card(goku, "Vegeta")).to_contain_text("Fled")

    expect(nappa.locator("#status")).to_have_text("Your move, Nappa")
    nappa.get_by_role("button", name="Concede").click()
    say_yes(nappa)
    expect(goku.locator("#status")).to_have_text("Goku and Krillin win")
    results = Fight.objects.get().participants.values_list("name", "condition")
    assert dict(results) == {
        "Goku": "fighting",
        "Krillin": "fighting",
        "Vegeta": "fled",
        "Nappa": "knocked-out",
    }


def test_two_fuse_and_one_splits(person, owner, other):
    partner = make_user("trunks")
    dancers = [fighter(user, techniques=["fusion-dance"]) for user in (owner, partner)]
    scene = make_fight(dancers, fighter(other, techniques=["multi-form"]))
    goku, trunks, vegeta = (watch(person(user, phone=True), scene) for user in (owner, partner, other))
    play(goku, "Fusion Dance", "End")
    play(trunks, "Fusion Dance", "End")
    expect(vegeta.locator(".fighter")).to_have_count(2)
    expect(vegeta.locator(".fighter").first).to_contain_text("Fused")
    play(vegeta, "Multi-Form", "End")
    expect(goku.locator(".fighter")).to_have_count(5)
    assert_accessible(goku)
