from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from battles.services import desk
from tests.battles.factories import concede, dice_showing, make_fight, move, ruled
from tests.browser.fighting import card
from tests.browser.people import assert_accessible


@pytest.fixture
def struck(transactional_db, owner, other):
    """Goku has hit Vegeta, whose turn it is."""
    with dice_showing(15):
        return move(move(move(make_fight(owner, other), "physical-strikes"), "end"), "resolve")


def at(page, number):
    expect(page.locator(".moment")).to_have_attribute("data-number", str(number))


def test_a_visitor_steps_and_plays_through_a_rewind_and_links_to_a_moment(person, struck, gm, other):
    hit = struck.fight.number
    last = concede(desk.rewind(**ruled(struck, gm), number=2), other).fight.number
    page = person(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/battles/{struck.fight.pk}/replay/")
    page.get_by_role("button", name="Next turn").click()
    expect(page.locator("#caption")).to_have_text("Round 1: Vegeta's turn")
    page.get_by_role("slider").fill(str(hit))
    expect(card(page, "Vegeta").locator(".bar.life")).not_to_contain_text("100 / 100")
    page.get_by_role("button", name="Link to this moment").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")

    page.keyboard.press("ArrowRight")
    expect(card(page, "Vegeta").locator(".bar.life")).to_contain_text("100 / 100")
    expect(page.locator(".entry.undone").last).to_contain_text("hits Vegeta")
    page.get_by_role("button", name="Play").click()
    at(page, last)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.locator(".plot").first.click(position={"x": 0, "y": 20})
    at(page, 1)

    page.goto(link)
    at(page, hit)
    assert_accessible(page)
    page.get_by_role("button", name="Previous turn").click()
    at(page, hit - 2)
    page.get_by_role("link", name="Copy this turn").click()
    page.get_by_role("button", name="Copy for BBCode").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("[B]Round 1: Goku's turn[/B]")
    assert_accessible(page)


@pytest.fixture
def forum():
    """Another site on loopback. `forum(html)` gives the address of a page that holds it."""

    class Post(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(server.html.encode())

        def log_message(self, *args):
            pass

    def forum(html):
        server.html = html
        return f"http://localhost:{server.server_port}/"

    with HTTPServer(("127.0.0.1", 0), Post) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield forum
        server.shutdown()


def test_a_fight_framed_in_a_forum_post_follows_it_live(person, struck, forum, other):
    page = person(phone=True)
    page.goto(f"/battles/{struck.fight.pk}/replay/")
    page.goto(forum(page.get_by_label("In a forum post").input_value()))
    frame = page.frame_locator("iframe")
    at(frame, struck.fight.number)
    scene = concede(struck, other)
    at(frame, scene.fight.number)
    expect(frame.locator(".fighter.knocked-out")).to_contain_text("Vegeta")
    expect(frame.locator(".log")).to_contain_text("Goku wins!")
    frame.get_by_role("button", name="Previous step").click()
    expect(frame.locator(".fighter.knocked-out")).to_have_count(0)
    for query in ("", "?overlay&theme=dark"):
        page.goto(f"/battles/{struck.fight.pk}/embed/{query}")
        assert_accessible(page)


def test_the_ladder_leads_to_a_record_and_its_fights(person, struck, other):
    concede(struck, other)
    page = person(phone=True)
    page.goto("/battles/")
    page.get_by_role("link", name="Ladder").click()
    expect(page.get_by_role("row").nth(1)).to_contain_text("Goku")
    assert_accessible(page)
    page.get_by_role("link", name="Vegeta").click()
    expect(page.get_by_text("Number 2 on the ladder")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Goku vs Vegeta").click()
    at(page, 1)
