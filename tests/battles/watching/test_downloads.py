import pytest
from django.urls import reverse

from battles import history
from battles.actors import Actor
from battles.models import Entry
from battles.services import commands, table_dice
from battles.watching import downloads, reels
from dragonworld.rules.games import games
from dragonworld.rules.moves import JOIN, TIMEOUT
from sheets.models import Character
from tests.battles.factories import concede, fighter, make_fight, move, overdue, seeded, sent
from tests.battles.watching.mayhem import eventful_fight
from tests.rules.checker import plain
from tests.scripts.playing import play


def fetch(client, scene, query=""):
    return client.get(reverse("fight-download", args=[scene.fight.pk]) + query)


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_any_finished_fight_replays_from_its_script_to_the_same_state(game, gm):
    met = set()
    for seed, sides in enumerate(["ab", "aabb", "abc", "ab"]):
        with seeded(seed) as random:
            scene = eventful_fight(game, random, gm, sides)
        file = downloads.download(reels.of(scene), Actor(gm))
        assert plain(play(file.text).state) == plain(scene.state)
        for line in history.lines(scene.fight):
            met |= {Entry.Kind(line.kind).name, line.record.command and line.record.command.move}
    assert met >= {"REWIND", "GM", "NOTE", JOIN}


def test_a_time_out_and_table_dice_are_in_the_script(owner, other, gm):
    scene = move(make_fight(owner, other, table_dice=True), "physical-strikes")
    for faces in ("17", "2 4"):
        scene = table_dice.enter(**sent(scene, owner), text=faces)
    scene = commands.claim(**sent(overdue(scene), other))
    scene = move(scene, "resolve")  # the late fighter's attack stays queued (R32)
    text = downloads.download(reels.of(scene), Actor(gm)).text
    assert "attack: [17], damage: [2, 4]" in text
    assert f"do: {TIMEOUT}" in text
    assert play(text).game.outcome(play(text).state).winner == "Blue"


def test_only_those_who_may_read_every_sheet_get_the_script(owner, other, gm, client_for):
    secretive = fighter(other, techniques=["solar-flare"])
    scene = make_fight(owner, secretive)

    def scripts():
        answers = [fetch(client_for(user), scene) for user in (None, owner, other, gm)]
        assert all(("solar-flare" in a.text) == ('.yaml"' in a["Content-Disposition"]) for a in answers)
        return ["solar-flare" in answer.text for answer in answers]

    assert scripts() == [False, False, False, False]
    concede(scene, other)
    assert scripts() == [False, False, False, True]
    Character.objects.filter(pk=secretive.pk).update(shared=True)
    assert scripts() == [False, True, False, True]
    Character.objects.update(shared=True)
    assert scripts() == [True, True, True, True]


def test_the_public_log_is_there_for_anyone(owner, other, gm, client_for):
    scene = concede(make_fight(owner, other), other)
    log = fetch(client_for(None), scene)
    assert log["Content-Disposition"] == f'attachment; filename="{scene.fight.pk}-goku-vs-vegeta.txt"'
    assert "Round 1: Goku's turn" in log.text
    assert "Goku wins!" in log.text
    assert fetch(client_for(gm), scene, "?log").text == log.text


def test_a_fight_too_long_for_a_script_says_so(owner, other, gm, monkeypatch):
    scene = concede(move(make_fight(owner, other), "end"), other)
    monkeypatch.setattr(downloads, "MOST_STEPS", 1)
    file = downloads.download(reels.of(scene), Actor(gm))
    assert file.name.endswith(".txt")
    assert file.text.startswith("This fight is longer than a fight script may be")


def test_whole_fights_are_exported_only_so_often(owner, other, client, monkeypatch):
    monkeypatch.setattr(downloads, "EXPORTS_A_MINUTE", 2)
    scene = make_fight(owner, other)
    assert [fetch(client, scene).status_code for _ in range(3)] == [200, 200, 429]
