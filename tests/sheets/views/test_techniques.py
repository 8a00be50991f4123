import re

import pytest
from django.urls import reverse

from dragonworld.rules.games import games
from techniques.forum.reading import read_post
from techniques.models import Technique
from techniques.services import queue
from techniques.texts import Text
from tests.sheets.factories import make_character
from tests.techniques.factories import submit, teach
from tests.techniques.forum.test_reading import POST

BUILD = {
    "build-core": "finisher",
    "build-targeting": "area",
    "build-main": "damaging",
    "build-status": "stunning",
}


@pytest.fixture
def hero(owner):
    return make_character(owner)


@pytest.fixture
def player(owner, client_for):
    return client_for(owner)


def test_the_builder_shows_dice_cost_and_chance_as_you_choose(player):
    page = player.post(reverse("technique-numbers"), BUILD).text
    assert all(words in page for words in ("4d12+10", "40 Ki", "40%"))


def test_the_builder_bars_a_choice_that_would_be_illegal(player):
    def barred(**build):
        page = player.post(reverse("technique-numbers"), BUILD | build).text
        return re.findall(r'value="([\w-]+)" disabled', page)

    assert barred() == []
    assert barred(**{"build-core": "signature"}) == ["sacrificing"]
    assert barred(**{"build-main": "sacrificing"}) == ["signature"]


def test_an_illegal_technique_is_refused_and_the_words_are_kept(player, hero):
    form = BUILD | {
        "name": "Boom",
        "description": "All of me.",
        "build-core": "signature",
        "build-main": "sacrificing",
    }
    page = player.post(f"{reverse('technique-new')}?character={hero.pk}", form).text
    assert "Only a Finisher can be Sacrificing." in page
    assert "All of me." in page
    assert not Technique.objects.exists()


@pytest.mark.parametrize("game", [key for key, game in games().items() if game.technique_asks])
def test_every_game_has_a_builder(player, game):
    page = player.get(reverse("technique-new"), {"game": game}).text
    assert all(f'name="build-{ask.name}"' in page for ask in games()[game].technique_asks)


def test_nobody_builds_for_anothers_character(hero, other, client_for):
    url = f"{reverse('technique-new')}?character={hero.pk}"
    assert client_for(other).post(url, BUILD | {"name": "Gift"}).status_code == 404


def test_a_preview_and_the_checker_create_nothing(player, gm, client_for):
    wrong = {"post": POST.replace("2d8", "9d8")}
    assert "but the rules give 2d8+4" in player.post(reverse("technique-paste"), wrong).text
    page = client_for(gm).post(reverse("technique-check"), wrong | {"keep": "drafts", "take": 0}).text
    assert "but the rules give 2d8+4" in page
    assert not Technique.objects.exists()


def test_the_ticked_techniques_of_a_paste_become_drafts_once(player):
    form = {"post": POST + POST.replace("Solar", "Lunar"), "keep": "drafts", "take": 1}
    for _ in range(2):
        player.post(reverse("technique-paste"), form)
    assert (Technique.objects.get(is_draft=True).name, queue.waiting().count()) == ("Lunar Lance", 0)


def test_a_paste_for_a_character_learns_and_submits_once(player, hero):
    form = {"post": f"Ki Barrier\nKi Shield\n{POST}", "keep": "submit", "take": [0, 1, 2]}
    for _ in range(2):
        player.post(f"{reverse('technique-paste')}?character={hero.pk}", form)
    held = {str(slot): slot.learned for slot in hero.slots.all()}
    assert held == {"ki-shield": True, "ki-barrier": True, "Solar Lance": False}
    assert Technique.objects.count() == 1


def test_a_copied_sheet_pastes_back(owner, gm, player):
    hero = make_character(
        owner, "[b]悟空", techniques=["ki-shield", "kai-kai", "kai-kai-enhanced"], power_level=10**30
    )
    lance = teach(hero, gm, main="homing")
    for _, copied in player.get(reverse("character-forum", args=[hero.pk])).context["copies"]:
        assert f"{10**30:,}" in copied
        found = [pasted.premade or pasted.text for pasted in read_post(copied).techniques]
        assert found == ["ki-shield", "kai-kai", "kai-kai-enhanced", Text.written(lance)]


def test_a_shared_sheet_shows_only_what_is_approved(owner, gm, client_for):
    hero = make_character(owner, shared=True)
    lance = submit(hero, "Secret Edit", technique=teach(hero, gm))
    waiting = submit(hero, "Secret Plan")
    visitor = client_for(None)
    for url in (
        hero.get_absolute_url(),
        reverse("character-forum", args=[hero.pk]),
        reverse("technique-forum", args=[lance.pk]),
    ):
        page = visitor.get(url).text
        assert "Solar Lance" in page
        assert "Secret" not in page
    assert visitor.get(reverse("technique-forum", args=[waiting.pk])).status_code == 404
