import os

import pytest
from playwright.sync_api import expect

from sheets.models import Character
from tests.browser.people import assert_accessible


@pytest.mark.parametrize(("phone", "scheme"), [(True, "light"), (False, "dark")])
def test_a_player_reads_the_docs_and_tries_a_call(person, owner, phone, scheme):
    page = person(owner, phone=phone, color_scheme=scheme, reduced_motion="reduce")

    def look(name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(
                path=f"{folder}/api-{name}-{scheme}.png", full_page=name != "front", caret="initial"
            )
        assert_accessible(page)

    page.goto("/api/")
    expect(page.locator("#operations-tag-Characters")).to_be_visible()
    look("front")
    page.locator("#operations-tag-Characters").click(position={"x": 3, "y": 3})
    call = page.locator("#operations-Characters-create_character")
    call.get_by_role("button").first.click()
    call.get_by_role("tab", name="Schema").first.click()
    look("call")
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("tab", name="Edit Value").click()
    call.locator("textarea").fill('{"name": "Krillin"}')
    call.get_by_role("button", name="Execute").click()
    expect(call.locator(".live-responses-table")).to_contain_text("Krillin")
    look("answer")
    assert Character.objects.get().owner == owner
