"""Random clicks on a phone, in every game. Each form is sent as it is drawn, with its targets shuffled."""

from random import Random

import pytest

from dragonworld.rules.games import games
from tests.battles.factories import look, random_spar
from tests.browser.fighting import watch
from tests.browser.people import assert_accessible

CLICKS = 25
# In the page, since a round trip for each step would take most of the time.
CLICK = """async (chance) => {
    const pick = (selector) => {
        const all = document.querySelectorAll(selector);
        return all[Math.floor(chance * 997) % all.length];
    };
    const state = () => document.querySelector("#turn").dataset.number + trouble();
    const trouble = () => document.querySelector("#trouble").textContent.trim();
    const before = state();
    const button = pick("#turn [name=agree][value=yes]") ?? pick("#moves button[name=option]");
    if (!button) return "";
    pick("[name=aim]")?.click();
    button.closest("details")?.setAttribute("open", "");
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) return `The page is too wide with ${button.value} on offer`;
    button.click();
    for (let waits = 0; state() === before; waits++) {
        if (waits > 2000) return `Nothing came of ${button.value}`;
        await new Promise((resume) => setTimeout(resume, 10));
    }
    return trouble() && `${button.value}: ${trouble()}`;
}"""


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_button_is_a_legal_move(person, owner, game):
    random = Random(1)
    scene = random_spar(game, random, "aaaabbbb", [owner, owner])
    page = watch(person(owner, phone=True, color_scheme="dark"), scene)
    for _ in range(CLICKS):
        assert page.evaluate(CLICK, random.random()) == ""
    assert look(scene).fight.number > scene.fight.number
    assert_accessible(page)
