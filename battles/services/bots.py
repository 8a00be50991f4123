"""The bot's moves on the site. It thinks outside any lock, then sends a command as a player does."""

import logging
from contextlib import suppress

from django.db import DatabaseError
from django.db.models import F

from battles import store
from battles.actors import BOT
from battles.models import Entry, Fight, Participant
from battles.scene import Scene
from battles.services import commands
from battles.services.sitting import MOST_ENTRIES, play, sitting
from dragonworld.rules.dice import luck
from dragonworld.rules.moves import CALL, GM, Command
from dragonworld.rules.simulation import MOST_ROUNDS
from dragonworld.world.errors import Denied

MOST_IN_A_ROW = 8  # commands in one fight, before the others have their turn

logger = logging.getLogger(__name__)


def waiting() -> list[int]:
    """The fights that wait on the bot."""
    places = Participant.objects.filter(
        fight__status=Fight.Status.LIVE, fight__number__lt=MOST_ENTRIES, entrant=F("fight__waiting_for")
    )
    return list(places.exclude(bot="").order_by("fight_id").values_list("fight_id", flat=True))


def play_all() -> bool:
    """Give each waiting fight a few moves. Returns whether any may have more to come."""
    again = False
    for fight_id in waiting():
        try:
            again |= play_on(fight_id)
        except DatabaseError:
            raise
        except Exception:  # one broken fight must not stop the rest
            logger.exception("The bot could not move in fight %s", fight_id)
    return again


def play_on(fight_id: int) -> bool:
    with suppress(Fight.DoesNotExist):
        scene = store.load(fight_id, BOT)
        for _ in range(MOST_IN_A_ROW):
            if scene.pending or not (scene.is_live and scene.plays(scene.fight.waiting_for)):
                return False
            try:
                scene = move(scene)
            except Denied:
                seen, scene = scene.fight.number, store.load(fight_id, BOT)
                if scene.fight.number == seen:  # or else somebody changed the fight while it thought
                    raise
        return True
    return False


def move(scene: Scene) -> Scene:
    fight, prompt = scene.fight, scene.game.prompt(scene.state, explain=False)
    assert prompt
    if scene.state.round > MOST_ROUNDS and only_bots_stand(scene):
        with sitting(fight.pk, BOT, fight.number) as called:
            why = f"The bots have not settled it in {MOST_ROUNDS} rounds."
            play(
                called, Command(GM, CALL, {"winner": ""}), kind=Entry.Kind.AUTOMATIC, entrant=GM, preface=why
            )
        return called
    level = scene.seats[prompt.entrant].bot
    command = prompt.automatic or scene.game.choose(scene.state, prompt, level, luck())
    return commands.send(fight_id=fight.pk, actor=BOT, seen=fight.number, command=command)


def only_bots_stand(scene: Scene) -> bool:
    return all(scene.plays(card.entrants[0]) for card in scene.board().cards if card.condition == "fighting")
