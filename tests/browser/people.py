"""What people do in every browser test."""

from axe_playwright_python.sync_playwright import Axe

from tests.cast import PASSWORD


def sign_in(page, name, password=PASSWORD):
    """Through the form, as a person would. `person(user)` is quicker where signing in is not the point."""
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(password)
    with page.expect_navigation():
        page.locator("[name=password]").press("Enter")


def post_by(page, button):
    """Click, and wait for the server: what the click changes may be on screen already."""
    with page.expect_response(lambda response: response.request.method == "POST"):
        button.click()


def say_yes(page):
    post_by(page, page.get_by_role("button", name="Yes, do it"))


def assert_accessible(page):
    """No axe violation, and nothing that makes the page scroll sideways."""
    results = Axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"{page.url} is {overflow} px wider than the window"
