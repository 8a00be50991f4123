"""Building a sheet with no mouse, and putting it on paper."""

from playwright.sync_api import expect

from tests.browser.people import assert_accessible
from tests.sheets.factories import make_character, stocked

MOST_TABS = 80


def tab_to(page, target):
    """Press Tab until it has the focus, which must then show."""
    target.wait_for()
    page.wait_for_load_state()
    for _ in range(MOST_TABS):
        if target.evaluate("element => element === document.activeElement"):
            expect(target).not_to_have_css("outline-style", "none")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def press(page, name, role="button"):
    tab_to(page, page.get_by_role(role, name=name, exact=True))
    page.keyboard.press("Enter")


def test_a_newcomer_builds_a_sheet_by_keyboard_alone(person, owner):
    page = person(owner)
    page.goto("/")
    press(page, "Skip to the content", "link")
    press(page, "Create a character", "link")
    tab_to(page, page.get_by_label("Name", exact=True))
    page.keyboard.type("ピッコロ\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("ピッコロ")

    for left, skill in enumerate(("Combat", "Mobility", "Ki Control", "Constitution", "Intelligence"), 1):
        press(page, f"{skill} C")
        expect(page.locator(".points b")).to_have_text(str(20 - 4 * left))
        expect(page.get_by_role("button", name=f"{skill} C")).to_be_focused()
    expect(page.locator(".vitals")).to_contain_text("140 / 140")
    expect(page.locator("#perks .unlocked")).to_have_count(4)
    expect(page.locator("#techniques")).to_contain_text("0 of 11 slots")
    assert_accessible(page)

    press(page, "Ask for approval")
    expect(page.get_by_text("A GM has been asked to approve")).to_be_visible()


def test_a_printed_sheet_has_the_build_and_no_buttons(person, owner):
    skills = {"combat": "A", "mobility": "C"}
    goku = make_character(owner, skills=skills, techniques=["ki-shield"], gear=[stocked("Z-Sword")])
    page = person(owner, color_scheme="dark")
    page.goto(goku.get_absolute_url())
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    for text in ("Ki Shield", "Doubles Base Power Level."):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.locator(":is(button, .button):not(.pips > *):visible")).to_have_count(0)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
