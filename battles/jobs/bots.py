from battles.services import bots, practice
from dragonworld.server.jobs import job


@job(every=30)
def play_for_the_bot() -> bool:
    return bots.play_all()


@job(every=3600)
def clear_away_practice() -> bool:
    return practice.clear_away()
