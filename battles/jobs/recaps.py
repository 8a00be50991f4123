from battles.watching import recap
from dragonworld.server.jobs import job


@job(every=30)
def keep_recaps() -> None:
    recap.keep_up()
