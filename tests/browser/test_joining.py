"""A request to join, on pages that are already open."""

from playwright.sync_api import expect

from battles.services import joining
from tests.battles.factories import fighter, make_fight
from tests.browser.fighting import card, watch
from tests.browser.people import assert_accessible
from tests.cast import make_user


def test_a_request_to_join_comes_and_goes_without_a_reload(person, owner, other):
    scene, nappa = make_fight(owner, other), fighter(make_user("nappa"))
    goku = watch(person(owner, phone=True), scene)
    goku.get_by_label("Roleplay").fill("Half written")
    joining.ask(fight_id=scene.fight.pk, by=nappa.owner, character=nappa, side="Blue")
    expect(goku.get_by_role("button", name="Let them in")).to_be_visible()
    assert_accessible(goku)

    latecomer = watch(person(nappa.owner), scene)
    latecomer.get_by_role("button", name="Withdraw").click()
    for page in (goku, latecomer):
        expect(page.locator("#log")).to_contain_text("Nappa withdraws.")
        expect(page.locator("#asking")).to_be_hidden()

    joining.ask(fight_id=scene.fight.pk, by=nappa.owner, character=nappa, side="Blue")
    goku.get_by_role("button", name="Let them in").click()
    expect(goku.get_by_role("heading", level=1)).to_have_text("Goku vs Vegeta & Nappa")
    expect(card(goku, "Nappa")).to_be_visible()
    expect(goku.get_by_label("Roleplay")).to_have_value("Half written")
