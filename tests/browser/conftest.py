"""The real server on the test database, and a separate browser for each person."""

import os
import re
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import Locator, expect, sync_playwright

from tests.site import Site, sharing_the_test_database

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 20_000


def once_loaded(act):
    """A loading page turns the pointer away, so a click waits by itself. Typing would not."""

    def patient(field, *arguments, **options):
        field.wait_for(state="attached")
        field.page.wait_for_load_state("domcontentloaded")
        return act(field, *arguments, **options)

    return patient


@pytest.fixture(scope="module")
def launch():
    path = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    assert path, "Chromium is not on the PATH. Install it, or set CHROMIUM to its program."
    expect.set_options(timeout=PATIENCE_MS)
    # Playwright's blocking API keeps an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        for name in ("fill", "press", "select_option"):
            patch.setattr(Locator, name, once_loaded(getattr(Locator, name)))
        yield lambda: playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site_variables():
    """Override this to give a module's server more environment variables."""
    return {}


@pytest.fixture(scope="module")
def site(django_db_setup, tmp_path_factory, site_variables):
    """One server for each test module, so that its jobs never run during other tests."""
    with Site(tmp_path_factory.mktemp("site"), **sharing_the_test_database() | site_variables) as site:
        yield site


@pytest.fixture
def person(launch, site, transactional_db, client_for):
    """`person(user)` opens a page in a browser of that user's own, and `person()` in a visitor's.

    Any console error fails the test, as does any error in the server's log. A test that provokes a
    refusal names its status: `person(user, refusals=[404])`, and one that cuts the line says `outages=True`.
    """
    browser, errors, logged = launch(), [], len(site.output)

    def person(user=None, *, phone=False, refusals=(), outages=False, **options):
        def note(message):
            status = re.search(r"(?:status of|Status Error Code) (\d+)", message.text)
            expected = int(status[1]) in refusals if status else outages and "net::ERR_" in message.text
            if message.type == "error" and not expected:
                errors.append(f"{message.text} ({message.location['url'] or message.page.url})")

        context = browser.new_context(
            base_url=site.url, **{"viewport": PHONE if phone else DESKTOP} | options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if user:
            session = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": site.url}])
        return context.new_page()

    yield person
    complaints = list(errors)  # Closing a page aborts its requests, which is no fault.
    browser.close()  # All of it: closing just a context can hang for good while one of its pages reloads.
    assert " ERROR " not in (log := site.output[logged:]), log
    assert not complaints, "\n".join(complaints)
