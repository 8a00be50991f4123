"""A person's part in fights, for the export of their data and the deletion of their account."""

from contextlib import suppress
from typing import Any

from django.db.models import F

from battles.actors import Actor
from battles.models import Fight, Participant
from battles.services import challenges, commands, joining
from dragonworld.world.errors import Denied
from dragonworld.world.models import User


def export(user: User) -> dict[str, Any]:
    places = user.participations.values(
        *("fight", "name", "side", "status", "won", "condition", "sheet"),
        title=F("fight__title"),
        game=F("fight__game"),
        kind=F("fight__kind"),
    )
    remarks = user.remarks.order_by("pk").values("fight", "number", "text", "hidden")
    return {"fights": list(places), "remarks": list(remarks)}


def erase(user: User) -> None:
    """Their fighters concede, and their words go with them. Others' fights stay whole."""
    Fight.objects.filter(kind=Fight.Kind.PRACTICE, created_by=user).delete()
    open_fights = [Fight.Status.INVITING, Fight.Status.LIVE]
    for place in user.participations.filter(fight__status__in=open_fights).select_related("fight"):
        with suppress(Denied):  # they are already out, or the last concession ended it
            if place.fight.status == Fight.Status.INVITING:
                challenges.call_off(place.fight, user)
            elif place.status == Participant.Status.ASKING:
                joining.respond(fight_id=place.fight_id, by=user, entrant=place.entrant, agree=False)
            else:
                commands.concede(fight_id=place.fight_id, actor=Actor(user), seen=None, entrant=place.entrant)
    user.remarks.all().delete()
    user.participations.update(user=None)
