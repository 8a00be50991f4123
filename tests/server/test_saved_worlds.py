"""Every release opens the worlds that earlier ones saved, and plays on."""

from importlib.metadata import version

import pytest

from battles import history, records
from battles.models import Aftermath, Fight
from battles.records import Throw
from battles.services import table_dice
from dragonworld.rules.games import games
from dragonworld.server import backups
from dragonworld.world.models import User
from sheets.models import Character
from tests.battles import factories as fights
from tests.battles import seasons
from tests.server.saved_world import FOLDER
from tests.sheets.factories import assert_ledger_adds_up


def test_this_release_has_saved_a_world():
    assert (FOLDER / f"{version('dragonworld')}.zip").exists(), "Run python -m tests.server.saved_world"


@pytest.mark.parametrize("saved", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_saved_world_opens_and_plays_on(transactional_db, settings, tmp_path, client_for, saved):
    settings.DATA = tmp_path
    backups.restore(saved, replace=True)
    gm = client_for(User.objects.gms().get())

    for character in Character.objects.all():
        assert_ledger_adds_up(character)
        assert gm.get(character.get_absolute_url()).status_code == 200
        assert not character.portrait_url or gm.get(character.portrait_url).status_code == 200
    for fight in Fight.objects.all():
        assert gm.get(fight.get_absolute_url()).status_code == 200
        game = games()[fight.game]
        for line in history.lines(fight):  # A GM may rewind to any of them.
            state = records.state_of(game, line.record.state)
            assert game.prompt(state) or game.outcome(state)

    live = list(Fight.objects.filter(status="live"))
    assert {fight.game for fight in live} >= {"dragon-world", "rage", "dbu", "martial-styles", "power-ratio"}
    for fight in live:
        scene, story = fights.look(fight), fights.said(fight)
        assert (scene.prompt.entrant, scene.prompt.turn) == (fight.waiting_for, fight.turn)
        player = client_for(fights.asked(scene).user)
        assert player.get(fight.get_absolute_url()).status_code == 200
        if fight.table_dice:
            assert isinstance(scene.pending, Throw)
            scene = table_dice.enter(**fights.sent(fight, fights.asked(scene).user), text="2")
        else:
            scene = fights.play_out(scene, most=40)
        assert scene.fight.number > fight.number
        assert fights.said(fight)[: len(story)] == story

    won = Aftermath.objects.get(stage="victors", chooser__name="Victor")
    seasons.choose(fights.look(won.fight), won.chooser.user, Character.objects.get(name="Loser"), zeni=True)
    assert Character.objects.get(name="Victor").zeni == 10**30 // 2
