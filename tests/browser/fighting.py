"""What players do on the fight page."""

import re

from playwright.sync_api import expect

from tests.browser.people import post_by


def watch(page, scene):
    page.goto(scene.fight.get_absolute_url())
    return page


def shown(page):
    """The number of the entry that the page shows."""
    return int(page.locator("#turn").get_attribute("data-number"))


def press(page, button):
    """Click, and wait for the fight to move on."""
    button.wait_for()  # A page that is still catching up would move on by itself.
    before = shown(page)
    post_by(page, button)
    expect(page.locator("#turn")).not_to_have_attribute("data-number", str(before))


def option(page, name, group=""):
    """The button of the move whose name starts so, under the heading that starts so."""
    moves = page.locator("#moves")
    if group:
        moves = moves.locator(".group", has=page.get_by_role("heading", name=group))
    return moves.locator(".move", has=page.locator(".name", has_text=re.compile(f"^{re.escape(name)}"))).first


def play(page, *names, group=""):
    for name in names:
        press(page, option(page, name, group))


def card(page, name):
    return page.locator(".fighter", has=page.get_by_role("heading", name=name, exact=True))


def logged(page):
    return page.locator("#log .entry").evaluate_all("all => all.map(entry => Number(entry.dataset.number))")
