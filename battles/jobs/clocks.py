from battles.services import timekeeping
from dragonworld.server.jobs import job


@job(every=60)
def remind_of_deadlines() -> None:
    timekeeping.remind()
