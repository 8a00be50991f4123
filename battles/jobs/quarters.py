from battles.services import quarters
from dragonworld.server.jobs import job


@job(every=30)
def turn_the_calendar() -> bool:
    return quarters.turn_if_due()
