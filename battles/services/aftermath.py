"""An aftermath's stages, from the last blow to the sheets. The fight's row must be locked."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from msgspec import to_builtins

from battles import store
from battles.models import Aftermath, Fight
from battles.reckoning import Reckoning, Stage
from battles.scene import Scene
from battles.services import notices
from dragonworld.world.errors import Denied
from dragonworld.world.markup import discord_text
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.services import outbox, worlds
from dragonworld.world.services.notices import Audience, notify_gms
from sheets.aftermath import Plan
from sheets.services import aftermath as sheets
from sheets.services import ledger, locks
from sheets.spoils import Choices

TIME_TO_CHOOSE = timedelta(hours=24)  # R148
SUBJECT = "aftermath"


def url_of(fight: Fight) -> str:
    return reverse("aftermath", args=[fight.pk])


def begin(scene: Scene) -> None:
    """Open a real fight's aftermath, and settle it at once if there is nothing to choose."""
    fight = scene.fight
    if fight.kind != Fight.Kind.REAL:
        return
    reckoning = Reckoning(scene, Aftermath(fight_id=fight.pk), lock=True)
    reckoning.aftermath.quarter = reckoning.world.quarter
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


def cancel(scene: Scene) -> None:
    """The fight has been rewound or voided."""
    Aftermath.objects.filter(fight=scene.fight).delete()
    notices.withdraw(scene.fight, scene.seats.values(), SUBJECT, gms=True)


def move_on(reckoning: Reckoning, stage: Stage) -> None:
    """Save the aftermath at a new stage, and take back what people were told of the last."""
    scene, aftermath = reckoning.scene, reckoning.aftermath
    if aftermath.stage:
        notices.withdraw(scene.fight, scene.seats.values(), SUBJECT, gms=aftermath.stage == Stage.GM)
    aftermath.stage = stage
    aftermath.deadline = scene.now + TIME_TO_CHOOSE if stage == Stage.VICTORS else None
    store.save_aftermath(aftermath)


def hand_to_victors(reckoning: Reckoning) -> None:
    """The first victor in the line-up chooses; a player before an NPC, and the standing before the fallen."""
    scene, fates = reckoning.scene, reckoning.fates
    victors = [fighter.id for fighter in reckoning.fighters() if fighter.fate.won]
    if not victors:
        raise Denied("This fight has no victor to choose.")
    chooser = reckoning.places[
        min(victors, key=lambda v: (scene.seats[v].is_npc, fates[v].condition != "fighting"))
    ]
    reckoning.aftermath.chooser = chooser
    move_on(reckoning, Stage.VICTORS)
    text = f"{scene.fight.title}: {chooser} decides what becomes of the losers."
    if chooser.user_id and not chooser.is_npc:
        tell(scene.fight, Audience([chooser.user_id]), text, Topic.RESULT)
    else:
        tell_gms(scene.fight, text)


def refer(reckoning: Reckoning, choices: Choices, why: str) -> None:
    """Leave it to a GM. The victors' time stops running."""
    fight = reckoning.scene.fight
    reckoning.aftermath.choices = to_builtins(choices)
    move_on(reckoning, Stage.GM)
    tell_gms(fight, f"{fight.title} needs a GM to settle it: {why}.")


def settle(reckoning: Reckoning, choices: Choices, plan: Plan, *, by: User | None) -> None:
    scene, aftermath = reckoning.scene, reckoning.aftermath
    fight = scene.fight
    sheets.apply(plan=plan, cast=reckoning.cast, cause=ledger.Cause(f"After {fight.title}", by, fight.pk))
    locks.leave_fight(fight_id=fight.pk)
    aftermath.choices, aftermath.plan = to_builtins(choices), to_builtins(plan)
    move_on(reckoning, Stage.SETTLED)
    fight.settled_at = scene.now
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
    aftermath.plan = fight.settled_at = None
    move_on(reckoning, Stage.GM)
    tell_owners(reckoning, plan, f"A GM has reversed what {fight.title} did to the sheets.", but=by)


def tell_owners(reckoning: Reckoning, plan: Plan, text: str, *, but: User | None) -> None:
    owners = [pk for change in plan.changes if (pk := reckoning.cast[change.character].owner_id)]
    tell(reckoning.scene.fight, Audience(owners, but=but.pk if but else None), text, Topic.NEWS)


def tell(fight: Fight, whom: Audience, text: str, topic: Topic) -> None:
    if pinged := notices.inform(fight, whom, text, topic, SUBJECT, url_of(fight)):
        said = f"{discord_text(text)} <{worlds.absolute(url_of(fight))}>"
        outbox.post(text=said, thread=fight.discord_thread, ping=pinged, topic=topic)


def tell_gms(fight: Fight, text: str) -> None:
    notify_gms(text=text, url=url_of(fight), key=notices.key_of(fight, SUBJECT))
