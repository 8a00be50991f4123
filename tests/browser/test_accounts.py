from playwright.sync_api import expect

from dragonworld.world.models import User
from dragonworld.world.services import setup
from tests.browser.people import assert_accessible, say_yes, sign_in
from tests.cast import PASSWORD
from tests.site import eventually


def sign_up(page, name, button):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def test_a_gm_founds_a_closed_world_invites_a_friend_and_lets_them_back_in(person):
    gm, friend = person(permissions=["clipboard-read", "clipboard-write"]), person(phone=True)
    gm.goto(setup.first_gm_path())
    assert_accessible(gm)
    sign_up(gm, "神様", "Become the first GM")
    gm.get_by_role("link", name="World and house rules").click()
    gm.get_by_label("Anyone may sign up").uncheck()
    gm.get_by_label("Days in a Quarter").fill("48")
    gm.get_by_role("button", name="Save Community").click()
    expect(gm.get_by_text("Saved")).to_be_visible()
    expect(gm.get_by_label("Days in a Quarter")).to_have_value("48")  # typed in another section
    gm.goto("/gm/people/")
    gm.get_by_role("button", name="Make an invitation").dblclick()
    gm.get_by_role("button", name="Copy").click()
    expect(gm.locator(".toast")).to_have_text("Copied.")

    friend.goto(gm.evaluate("navigator.clipboard.readText()"))
    sign_up(friend, "神様", "Sign up")
    expect(friend.get_by_label("Username")).to_be_focused()
    assert_accessible(friend)
    sign_up(friend, "Крилин", "Sign up")
    friend.get_by_label("Your account").click()
    friend.get_by_role("button", name="Sign out").click()

    gm.reload()
    gm.get_by_role("link", name="Крилин").click()
    gm.get_by_role("button", name="Make a reset link").click()
    friend.goto(gm.get_by_label("Their password-reset link").input_value())
    for field in friend.locator("[type=password]").all():
        field.fill("destructo disc")
    friend.get_by_role("button", name="Change password").click()
    expect(friend.get_by_role("heading", name="Waiting on you")).to_be_visible()


def test_what_cannot_be_undone_asks_first(person, owner):
    page = person(phone=True)
    sign_in(page, "goku")
    page.goto("/accounts/data/")
    page.get_by_label("Your password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Escape")
    assert User.objects.get().is_active
    page.get_by_role("button", name="Delete my account").click()
    say_yes(page)
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()


def test_nothing_is_sent_unconfirmed_while_the_scripts_are_on_their_way(person, owner):
    page, held = person(owner), []
    page.route("**/site.js*", lambda route: held.append(route))
    page.goto("/accounts/data/", wait_until="commit")
    delete = page.get_by_role("button", name="Delete my account")
    expect(delete).to_have_css("pointer-events", "none")
    page.get_by_label("Your password").focus()
    page.keyboard.type(f"{PASSWORD}\n")
    eventually(lambda: page.wait_for_timeout(10) or held)[0].continue_()
    delete.click()
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    assert User.objects.get().is_active


def test_the_page_says_when_it_is_offline_or_refused(person, owner):
    page = person(owner, refusals=[403])
    page.goto("/")
    page.evaluate("htmx.ajax('GET', '/gm/')")
    expect(page.locator(".toast")).to_have_text("Only a GM can do that.")
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("You are offline")).to_be_hidden()


def test_times_are_the_readers_own_and_a_chosen_theme_stays(person, gm):
    User.objects.update(date_joined="2027-01-01T20:00Z")
    page = person(gm, timezone_id="Asia/Tokyo", locale="en-GB", color_scheme="light")
    page.goto("/gm/people/")
    expect(page.locator("time")).to_have_text("2 Jan 2027")
    page.get_by_label("Your account").click()
    page.get_by_role("button", name="Light or dark").click()
    page.goto("/admin/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
