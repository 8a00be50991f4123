"""Follow the site's own links as each kind of person, and look at every kind of page that they reach.

With SCREENSHOTS set to a folder, each page is saved there too. PAGES, a pattern, picks some of them.
"""

import os
import re
from collections import deque
from html import unescape
from urllib.parse import parse_qs, urljoin, urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

from tests.browser import busy_world
from tests.browser.conftest import DESKTOP, PHONE

LINK = re.compile(r'<a\s[^>]*?href="([/?.][^"#]*)')
# These differ by who looks and at what, so each is seen in every state.
VARIED = ("home", "fight", "character")
TABBED = ("character-ask", "character-correct", "character-new")  # each tab is another form
UNLINKED = ["/accounts/suspended/", "/accounts/password/reset/1-used/", "/nowhere/"]
AXE = Axe().axe_script
# Preloading would put the admin's imported stylesheets inline, which the site's policy refuses.
EVERY_RULE = {"resultTypes": ["violations"], "preload": False}
CONTRAST = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}


def kind_of(address):
    try:
        match = resolve(urlsplit(address).path)
    except Resolver404:
        return "404"
    if match.view_name in TABBED:
        return match.view_name, match.kwargs.get("tab"), *parse_qs(urlsplit(address).query).get("game", ())
    return match.view_name


def crawl(client, problems):
    """The address of one page of each kind that links lead to, and of every varied page."""
    waiting, met = deque([("/", "")]), set()
    while waiting:
        address, source = waiting.popleft()
        kind = kind_of(address)
        key = urlsplit(address).path if kind in VARIED else kind
        if key in met or address.startswith("/static/"):
            continue
        met.add(key)
        response = client.get(address)
        if response.status_code >= 400:
            problems.append(f"{source} links to {address}, which gives {response.status_code}")
        elif response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            waiting.extend(
                (urljoin(address, unescape(link)), address) for link in LINK.findall(response.text)
            )
            yield address


def look(page, name, problems):
    """All of axe's rules on a phone by day; then what a desktop by night could change."""
    page.evaluate(AXE)
    for size, scheme, rules in (
        (PHONE, "light", EVERY_RULE),
        (DESKTOP, "dark", CONTRAST),
    ):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        where = f"{urlsplit(page.url).path} ({name}, {size['width']} px, {scheme})"
        for violation in page.evaluate("async rules => (await axe.run(rules)).violations", rules):
            problems.append(f"{where}: {violation['id']} at {violation['nodes'][0]['html'][:150]}")
        if extra := page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        ):
            problems.append(f"{where}: {extra} px too wide")
        if folder := os.environ.get("SCREENSHOTS"):
            slug = re.sub(r"\W", "-", page.url.split("/", 3)[3])
            page.screenshot(path=f"{folder}/{name}-{slug}{scheme}.png", full_page=True, caret="initial")


def test_every_page_is_accessible_fits_and_links_to_real_pages(person, client_for, owner, other, gm):
    busy_world.build(owner, other, gm)
    problems, seen = [], set()
    for name, user in {"player": owner, "visitor": None, "gm": gm}.items():
        page = person(user, refusals=[404], reduced_motion="reduce")
        for address in [*crawl(client_for(user), problems), *UNLINKED]:
            kind = kind_of(address)
            key = (kind, name) if kind in VARIED else kind
            if key not in seen or (kind in VARIED and user == owner):
                seen.add(key)
                if re.search(os.environ.get("PAGES", ""), address):
                    page.goto(address)
                    look(page, name, problems)
    assert seen >= {
        "account_signup",
        "gm-world",
        "techniques",
        "ladder",
        "practice",
        "api-docs",
        ("fight", "visitor"),
    }
    assert not problems, "\n".join(problems)
