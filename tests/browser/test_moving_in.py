"""A community's first evening: techniques from its forum, dice from Avrae, and turns in its Discord."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.battles.factories import fighter
from tests.browser.fighting import card, play, press
from tests.browser.people import assert_accessible, say_yes
from tests.site import eventually
from tests.world.discord import WEBHOOKS, Discord, address

GOKU, VEGETA, THREAD = "1" * 18, "2" * 18, "7" * 18

# Tags in any case and unmatched, colours, Windows line ends, wrong dice, and one copied with no tags at all.
POST = """[SIZE=5][COLOR=#ff8800]~ Goku's techniques ~[/COLOR][/SIZE]

[spoiler="Solar Lance"]
[B]Name:[/b] Solar Lance
[b]Description:[/B] A spear of light.

It hums as it flies.
[B]Type:[/B] offense / signature / single
[B]Action:[/B] Standard
[B]Damage:[/B] 2D8 + 4
[B]Effects:[/b] piercing
[B]Cost:[/B] 15 ki
[/SPOILER]
[SPOILER]
[B]Name[/B]: [COLOR=red]@everyone[/COLOR]
[B]Cost:[/B] 15 Ki
[B]Effects:[/B] None
[B]Type:[/B] Signature, Single
[B]Damage:[/B] 3d8+4
[/spoiler]

NAME:   Dragon's Fall
Type: Finisher, Single
Effects: piercing + stun (40%)
Description: He comes down like a meteor.
""".replace("\n", "\r\n")


@pytest.fixture(scope="module")
def discord():
    with Discord() as discord:
        yield discord


@pytest.fixture(scope="module")
def site_variables(discord):
    return {"DISCORD_API": discord.url}


def paste_roll(page, reply):
    page.get_by_label("Type the faces").fill(reply)
    press(page, page.get_by_role("button", name="Enter dice"))


def heard(discord, words):
    """The post that holds these words, once it has arrived."""
    return eventually(lambda: next((post for post in discord.posts if words in post["content"]), None))


def test_a_community_moves_in(person, site, discord, owner, other, gm):
    hero = fighter(owner, skills={"combat": "C"}, power_level=1400)
    fighter(other)
    goku, vegeta, kami = person(owner, phone=True), person(other), person(gm)

    for route, label in (("public", "Fight channel"), ("queue", "GMs' channel")):
        kami.goto("/gm/discord/")
        section = kami.locator("section", has=kami.get_by_role("heading", name=label))
        section.get_by_role("textbox").fill(address(route))
        section.get_by_role("button", name="Connect").click()
        expect(section.get_by_text("Connected", exact=True)).to_be_visible()
    for page, id in ((goku, GOKU), (vegeta, VEGETA)):
        page.goto(reverse("account"))
        page.get_by_label("Discord user ID").fill(id)
        with page.expect_navigation():
            page.get_by_role("button", name="Save").click()

    goku.goto("/techniques/paste/")
    goku.get_by_label("Forum post").fill(POST)
    goku.get_by_role("button", name="Preview").click()
    expect(goku.get_by_role("heading", name="3 techniques found")).to_be_visible()
    expect(goku.get_by_text("but the rules give 2d8+4")).to_be_visible()
    for name in ("Solar Lance", "@everyone", "Dragon's Fall"):
        goku.get_by_role("checkbox", name=name).check()
    goku.get_by_role("button", name="Save as drafts").click()
    goku.get_by_role("button", name="Submit for approval").click()
    expect(goku.locator("#techniques").get_by_text("Waiting for a GM")).to_have_count(3)
    assert heard(discord, "Solar Lance")["webhook"] == WEBHOOKS["queue"]

    kami.goto("/")
    kami.get_by_role("link", name="Solar Lance for Goku").click()
    for _ in range(3):
        with kami.expect_navigation():
            kami.get_by_role("button", name="Approve").first.click()
    goku.goto(hero.get_absolute_url())
    expect(goku.locator("#techniques").get_by_text("Approved")).to_have_count(3)

    goku.goto("/battles/new/")
    goku.get_by_role("button", name="Fight Vegeta").click()
    expect(goku.get_by_label("Vegeta's side")).to_be_visible()
    goku.get_by_label("Roll dice at the table").check()
    goku.get_by_label("Discord thread").fill(f"https://discord.com/channels/{'9' * 18}/{THREAD}")
    goku.get_by_role("button", name="Send the challenge").click()
    challenge = heard(discord, "Goku vs Vegeta")
    vegeta.goto(re.search(r"<(http.+?)>", challenge["content"])[1])
    vegeta.get_by_role("button", name="Accept").click()

    play(goku, "@everyone")
    expect(goku.locator("#avrae")).to_have_text("!r 1d20+4 attack")
    paste_roll(goku, "@Goku  :game_die:\n**to hit: 1d20 (20)**: 1d20 (14) + 9\n**Total**: 23")
    expect(goku.get_by_text("Your roll adds +9, but the modifier here is +4")).to_be_visible()
    paste_roll(goku, "@Goku 🎲\r\ndamage: 3d8 (8, 5, 2) + 4\r\nTotal: 19")
    expect(goku.locator("#log").get_by_text("Dice entered by goku")).to_be_visible()
    play(goku, "End")
    play(vegeta, "Resolve", "End")
    expect(card(goku, "Vegeta").locator(".bar.life")).to_contain_text("83 / 100")
    vegeta.get_by_role("button", name="Concede").click()
    say_yes(vegeta)

    result = heard(discord, "Goku vs Vegeta: Goku wins")
    fight = [post for post in discord.posts if post.get("thread_id") == THREAD]
    _, _, first, second, _, _ = (post["content"] for post in fight)  # challenge, start, three turns, result
    assert [post["allowed_mentions"]["users"] for post in fight] == [
        [VEGETA],
        [GOKU],
        [VEGETA],
        [GOKU],
        [],
        [],
    ]
    for part in (
        "1d20 (14) + 4 Combat",
        "2d8 (8, 5)",
        "Power Level 1,400",
        "League 0 vs Vegeta",
        "Dice entered",
    ):
        assert part in first
    assert "hits Vegeta for 17" in second
    assert not any("@everyone" in post["content"] for post in discord.posts)
    assert not any(
        "Solar" in post["content"] for post in discord.posts if post["webhook"] == WEBHOOKS["public"]
    )

    visitor = person(phone=True)
    visitor.goto(re.search(r"http\S+", result["content"])[0])
    visitor.get_by_role("link", name="Replay").first.click()
    life, slider = card(visitor, "Vegeta").locator(".bar.life"), visitor.get_by_role("slider")
    expect(life).to_contain_text("100 / 100")
    slider.press("End")
    expect(visitor.get_by_role("heading", name="Goku wins")).to_be_visible()
    slider.fill("3")
    expect(life).to_contain_text("100 / 100")
    visitor.get_by_role("link", name="hits Vegeta for 17").click()
    expect(life).to_contain_text("83 / 100")
    assert_accessible(visitor)
