from battles.scene import Scene
from dragonworld.server.jobs import wake


def call_if_due(scene: Scene) -> None:
    """Wake the worker if the fight waits on the bot. No request does the bot's thinking."""
    seat = scene.seats.get(scene.fight.waiting_for)
    if seat and seat.bot and scene.is_live and not scene.actor.is_bot:
        from battles.jobs.bots import play_for_the_bot  # which sends commands, and so imports this module

        wake(play_for_the_bot)
