"""An aftermath's stages, from the last blow to the sheets. The fight's row must be locked."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from msgspec import to_builtins

from battles.models import Aftermath, Fight, Participant
from battles.reckoning import Reckoning, Stage
from battles.scene import Scene
from battles.services import notices
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import worlds
from dragonworld.world.services.notices import notify, notify_gms
from sheets.aftermath import Plan
from sheets.services import aftermath as sheets
from sheets.services import ledger, locks
from sheets.spoils import Choices

TIME_TO_CHOOSE = timedelta(hours=24)  # R148


def url_of(fight: Fight) -> str:
    return reverse("aftermath", args=[fight.pk])


def begin(scene: Scene) -> None:
    """Open a real fight's aftermath, and settle it at once if there is nothing to choose."""
    fight = scene.fight
    if fight.kind != Fight.Kind.REAL:
        return
    aftermath = Aftermath(fight_id=fight.pk, quarter=worlds.current().quarter)
    reckoning = Reckoning(scene, aftermath, lock=True)
    fighters = reckoning.fighters()
    if any(f.fate.won for f in fighters) and any(fighter.leaves_a_choice for fighter in fighters):
        hand_to_victors(reckoning)
        return
    plan, why = reckoning.plan(Choices())
    if not why:
        # Whatever stands in the way must not take back the move that ended the fight.
        with suppress(Denied), transaction.atomic():
            settle(reckoning, Choices(), plan, by=None)
            return
    refer(reckoning, Choices(), why or "it could not be settled by itself")


def cancel(fight: Fight) -> None:
    """The fight has been rewound or voided."""
    Aftermath.objects.filter(fight=fight).delete()


def hand_to_victors(reckoning: Reckoning) -> None:
    """The first victor in the line-up chooses; a player before an NPC, and the standing before the fallen."""
    scene, aftermath = reckoning.scene, reckoning.aftermath
    present = [fighter.id for fighter in reckoning.fighters() if fighter.fate.won]
    victors = scene.fight.participants.filter(entrant__in=present, status=Participant.Status.IN).defer(
        "sheet"
    )
    chooser = min(
        victors, key=lambda v: (v.is_npc, reckoning.fates[v.entrant].condition != "fighting"), default=None
    )
    if chooser is None:
        raise Denied("This fight has no victor to choose.")
    aftermath.stage, aftermath.chooser, aftermath.deadline = (
        Stage.VICTORS,
        chooser,
        scene.now + TIME_TO_CHOOSE,
    )
    aftermath.save()
    text, url = f"{scene.fight.title}: {chooser} decides what becomes of the losers.", url_of(scene.fight)
    if chooser.user and not chooser.is_npc:
        notify(
            user=chooser.user,
            topic=Topic.RESULT,
            text=text,
            url=url,
            public=True,
            thread=scene.fight.discord_thread,
        )
    else:
        notify_gms(text=text, url=url)


def refer(reckoning: Reckoning, choices: Choices, why: str) -> None:
    """Leave it to a GM. The victors' time stops running."""
    aftermath, fight = reckoning.aftermath, reckoning.scene.fight
    aftermath.stage, aftermath.choices, aftermath.deadline = Stage.GM, to_builtins(choices), None
    aftermath.save()
    notify_gms(text=f"{fight.title} needs a GM to settle it: {why}.", url=url_of(fight))


def settle(reckoning: Reckoning, choices: Choices, plan: Plan, *, by: User | None) -> None:
    scene, aftermath = reckoning.scene, reckoning.aftermath
    fight = scene.fight
    sheets.apply(plan=plan, cast=reckoning.cast, cause=ledger.Cause(f"After {fight.title}", by, fight.pk))
    locks.leave_fight(fight_id=fight.pk)
    aftermath.stage, aftermath.deadline = Stage.SETTLED, None
    aftermath.choices, aftermath.plan = to_builtins(choices), to_builtins(plan)
    aftermath.save()
    fight.settled_at = scene.now
    fight.save(update_fields=["settled_at"])
    tell_owners(reckoning, plan, f"{fight.title} is settled.", but=by)


def reverse_settled(reckoning: Reckoning, *, by: User, reason: str) -> None:
    """Take it off the sheets, and put the characters at stake again for a GM to settle, rewind or void."""
    fight, aftermath, plan = reckoning.scene.fight, reckoning.aftermath, reckoning.settled
    if plan is None:
        raise Denied("This fight has not been settled.")
    for character in reckoning.cast.values():
        locks.require_free(character)
    cause = ledger.Cause(f"{fight.title} is reversed: {reason}", by, fight.pk)
    sheets.reverse(plan=plan, cast=reckoning.cast, quarter=reckoning.world.quarter, cause=cause)
    locks.enter_fight(characters=[c for c in reckoning.cast.values() if not c.is_gone], fight_id=fight.pk)
    aftermath.stage, aftermath.plan = Stage.GM, None
    aftermath.save()
    fight.settled_at = None
    fight.save(update_fields=["settled_at"])
    tell_owners(reckoning, plan, f"A GM has reversed what {fight.title} did to the sheets.", but=by)


def tell_owners(reckoning: Reckoning, plan: Plan, text: str, *, but: User | None) -> None:
    owners = {reckoning.cast[change.character].owner_id for change in plan.changes}
    fight = reckoning.scene.fight
    for owner in notices.players([pk for pk in owners if pk and not (but and pk == but.pk)]):
        notify(
            user=owner,
            topic=Topic.NEWS,
            text=text,
            url=url_of(fight),
            public=True,
            thread=fight.discord_thread,
        )
