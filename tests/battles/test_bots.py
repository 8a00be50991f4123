from random import Random
from unittest import mock

import pytest

from battles import history
from battles.actors import VISITOR
from battles.jobs.bots import play_for_the_bot
from battles.models import Fight, Participant
from battles.services import bots, desk, starting
from dragonworld.rules.games import games
from dragonworld.rules.moves import GM
from dragonworld.rules.simulation import plain_ruling
from dragonworld.world.errors import Denied
from tests.battles.factories import look, make_fight, move, ruled, said, seeded, send
from tests.rules.lineups import random_entrants
from tests.sheets.factories import make_character


@pytest.fixture
def npc(db):
    return make_character(None, name="Saibaman", is_npc=True)


@pytest.fixture
def duel(owner, gm, npc):
    """Goku has ended his turn, and a GM has just handed his opponent to the bot."""
    scene = move(make_fight(owner, npc), "end")
    return desk.hand_over(**ruled(scene, gm), entrant="saibaman", level="strong")


def catch_up():
    while play_for_the_bot():
        pass


def fight_of_bots(game, sides="ab", sheets=None):
    places = [
        Participant(
            entrant=e.id, name=e.name, side=e.side, sheet=sheets or e.sheet, is_npc=True, bot="strong"
        )
        for e in random_entrants(game, Random(2), sides)
    ]
    return starting.begin(fight=Fight(game=game.key, kind="spar"), places=places, actor=VISITOR)


def test_a_request_only_wakes_the_worker_which_then_plays_the_turn(owner, gm, npc):
    scene = desk.hand_over(**ruled(make_fight(owner, npc), gm), entrant="saibaman", level="easy")
    with mock.patch("battles.services.bot_call.wake") as wake:
        scene = move(scene, "physical-strikes")
        wake.assert_not_called()
        scene = move(scene, "end")
    wake.assert_called_once_with(play_for_the_bot)
    assert scene.fight.waiting_for == "saibaman"
    catch_up()
    assert look(scene).fight.waiting_for == "goku"
    assert sum("Saibaman aims Energy Blasts at Goku" in text for text in said(scene)) == 3


def test_handing_over_an_npc_whose_turn_it_is_wakes_the_worker(owner, gm, npc):
    scene = move(make_fight(owner, npc), "end")
    with mock.patch("battles.services.bot_call.wake") as wake:
        desk.hand_over(**ruled(scene, gm), entrant="saibaman", level="easy")
    wake.assert_called_once()


def test_an_npc_that_is_taken_back_while_the_bot_thinks_is_left_alone(duel, gm):
    think = duel.game.choose

    def interrupted(*args):
        desk.hand_over(**ruled(duel, gm), entrant="saibaman", level="")
        return think(*args)

    with mock.patch.object(duel.game, "choose", interrupted):
        catch_up()
    assert said(duel)[-1].startswith("A GM now plays Saibaman")


def test_a_fight_that_breaks_the_bot_does_not_stop_the_others(duel, caplog):
    healthy = fight_of_bots(games()["dragon-world"])
    Participant.objects.filter(fight=duel.fight).exclude(bot="").update(bot="broken")
    with seeded():
        catch_up()
    assert look(healthy).fight.status == "finished"
    assert f"The bot could not move in fight {duel.fight.pk}" in caplog.text


def test_a_refusal_that_will_not_pass_is_reported_and_not_retried_at_once(duel, caplog):
    with mock.patch("battles.services.commands.send", side_effect=Denied("No.")) as refused:
        assert not play_for_the_bot()
    assert refused.call_count == 1
    assert "The bot could not move" in caplog.text


def test_a_long_fight_takes_turns_with_the_others(duel):
    long = fight_of_bots(games()["dragon-world"], "aaaabbbb")
    with seeded():
        assert play_for_the_bot()
    assert look(duel).fight.waiting_for == "goku"
    assert sum(line.kind == 1 for line in history.lines(look(long).fight)) == bots.MOST_IN_A_ROW


@pytest.mark.parametrize("game", games().values(), ids=games())
def test_the_bot_plays_every_game_and_leaves_rulings_to_a_referee(game, gm):
    with seeded(), mock.patch.object(bots, "MOST_ROUNDS", 10):
        scene = fight_of_bots(game)
        catch_up()
        while (scene := look(scene)).is_live:
            assert scene.fight.waiting_for == GM
            send(scene, plain_ruling(scene.prompt))
            catch_up()
    assert scene.fight.status == "finished"


def test_bots_that_cannot_hurt_each_other_draw_in_the_end(db):
    with mock.patch.object(bots, "MOST_ROUNDS", 2):
        scene = fight_of_bots(games()["dragon-world"], sheets={"items": [{"id": "wall", "dr": 100}]})
        catch_up()
    assert (look(scene).fight.status, look(scene).fight.winner) == ("finished", "")
    assert "The bots have not settled it in 2 rounds." in said(scene)
