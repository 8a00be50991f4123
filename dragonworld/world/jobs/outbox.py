"""A job for each route, so that one that is slow holds up neither of the others."""

from dragonworld.server.jobs import job
from dragonworld.world.models.messages import Route
from dragonworld.world.services import sending


@job(every=1)
def send_to_fight_channel() -> bool:
    return sending.send_post(Route.PUBLIC)


@job(every=3)
def send_to_gms_channel() -> bool:
    return sending.send_post(Route.QUEUE)


@job(every=3)
def send_email() -> bool:
    return sending.send_email()
