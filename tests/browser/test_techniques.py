from playwright.sync_api import expect

from techniques.services import queue
from tests.browser.people import assert_accessible
from tests.sheets.factories import make_character
from tests.techniques.forum.test_reading import POST


def test_a_visitor_searches_the_catalogue_and_follows_a_ruling(person):
    page = person(phone=True)
    page.goto("/techniques/")
    page.get_by_role("searchbox").fill("predators")
    expect(page.locator(".entry")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("link", name="R77").click()
    expect(page.locator(".ruling:target")).to_be_in_viewport()


def test_a_technique_is_built_sent_back_changed_and_approved(person, owner, gm):
    hero = make_character(owner)
    page, desk = person(owner, phone=True), person(gm)
    page.goto(hero.get_absolute_url())
    page.get_by_role("link", name="Build your own").click()
    page.get_by_label("Name").fill("Solar Lance")
    expect(page.get_by_role("radio", name="Sacrificing")).to_be_disabled()
    for part in ("Finisher 2d12", "Piercing", "Stunning"):
        page.get_by_role("radio", name=part).check()
    expect(page.locator("#numbers")).to_contain_text("Piercing, Stunning (40%)")
    expect(page.get_by_role("radio", name="Sacrificing")).to_be_enabled()
    expect(page.get_by_role("radio", name="Stunning")).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.locator("#techniques")).to_contain_text("Waiting for a GM")

    desk.goto("/")
    desk.get_by_role("link", name="Solar Lance for Kakarot").click()
    desk.get_by_label("Reason").fill("Describe it, please.")
    assert_accessible(desk)
    desk.get_by_role("button", name="Ask for changes").click()
    expect(desk.get_by_text("The queue is empty")).to_be_visible()

    page.reload()
    page.get_by_role("link", name="Edit Solar Lance").click()
    expect(page.get_by_text("Describe it, please.")).to_be_visible()
    page.get_by_label("Description").fill("A spear of light.")
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.locator("#techniques")).to_contain_text("Waiting for a GM")

    desk.reload()
    assert_accessible(desk)
    desk.get_by_role("button", name="Approve Solar Lance").click()
    expect(desk.get_by_text("Approved 1 request.")).to_be_visible()
    page.reload()
    expect(page.locator("#techniques")).to_contain_text("Approved")


def test_a_paste_is_previewed_kept_as_drafts_and_submitted(person, owner):
    make_character(owner)
    page = person(owner, phone=True)
    page.goto("/techniques/paste/")
    page.get_by_label("Forum post").fill(
        POST.replace("2d8", "3d8") + "\nName: Oops\nType: Signature\nEffects: Peircing"
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("but the rules give 2d8+4")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Oops")).not_to_be_checked()
    assert_accessible(page)
    page.get_by_role("button", name="Save as drafts").click()
    expect(page.get_by_text("Saved as drafts: Solar Lance.")).to_be_visible()
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.locator("#techniques")).to_contain_text("Waiting for a GM")


def test_techniques_are_learned_or_asked_for_without_leaving_the_list(person, owner):
    hero = make_character(owner)
    page = person(owner, phone=True)
    page.goto(hero.get_absolute_url())
    page.get_by_role("link", name="Learn").click()
    page.get_by_role("button", name="Learn Ki Shield").click()
    page.get_by_role("button", name="Learn Ki Barrier").click()
    expect(page.get_by_text("3 free picks left")).to_be_visible()
    expect(page.locator(":focus")).to_have_text("Learned")
    expect(page.locator(":focus")).to_be_in_viewport()
    page.get_by_role("searchbox").fill("galick")
    expect(page.locator(".entry")).to_have_count(1)
    page.get_by_text("Ask a GM").click()
    page.get_by_label("How Galick Gun was earned").fill("A royal quest.")
    assert_accessible(page)
    page.get_by_role("button", name="Ask for Galick Gun").click()
    expect(page.locator(".entry")).to_contain_text("Waiting for a GM")
    assert queue.waiting().get().note == "A royal quest."
