from battles.services import downtime, timekeeping
from dragonworld.server.jobs import job


@job(every=60)
def mind_the_clocks() -> None:
    downtime.pulse()
    timekeeping.remind()
