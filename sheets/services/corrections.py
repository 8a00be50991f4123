"""A GM's edit of any value on any sheet. It needs a reason, and shows in the ledger and the audit log."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS, SKILLS
from dragonworld.world import calendar
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.models.accounts import Topic
from dragonworld.world.roles import require_gm
from dragonworld.world.services import worlds
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify
from sheets.aftermath import QUARTERS_TO_HEAL
from sheets.models import COUNTED, Account, Activity, Character, GearKind, LedgerEntry, Life, Wound
from sheets.services import belongings, editing, growth, ledger, locks, portraits, ranks
from sheets.skills import has_skills
from techniques.services import queue

PLAIN = {
    "life": "Life",
    "location": "Location",
    "recovering_through": "Recovering through",
    "protected_through": "Safe from Challenges through",
    "suppressed_to": "Suppressed to",
    "awakened": "Potential awakened",
    "was_successor": "Has been a successor",
    "materialized": "Materialized item",
    "techniques_forgotten": "Starting techniques forgotten",
}
# A real fight's aftermath counts on the rest staying as they were.
EVEN_IN_A_FIGHT = {*editing.FREE, "remove_portrait"}
IN_EVERY_GAME = {*EVEN_IN_A_FIGHT, "answers", "approved"}


@transaction.atomic
def correct(*, character: Character, by: User, reason: str, changes: Mapping[str, Any]) -> list[LedgerEntry]:
    """`changes` holds new values for fields of the character, and any of: `ranks` and `evolved` by skill,
    `wounds` by limb, `answers`, `add` (gear and count), `remove` and `mend` (holdings' ids), `activity_ends`
    (a Quarter), `return_trips` and `remove_portrait`.
    """
    require_gm(by)
    if not reason.strip():
        raise Denied("Say why, for the ledger.", "reason")
    character, cause = locks.lock(character), ledger.Cause(reason.strip(), by)
    if changes.keys() - EVEN_IN_A_FIGHT:
        locks.require_free(character)
    if changes.keys() - IN_EVERY_GAME and not has_skills(character):
        raise Denied("This game's sheets have no such value.")
    before = character.ledger.order_by("pk").values_list("pk", flat=True).last() or 0

    editing.write(character=character, changes=editing.differences(character, changes), cause=cause)
    if changes.get("remove_portrait") and character.portrait_id:
        portraits.replace(character=character, image=None)
        ledger.note(character=character, what="Portrait removed", cause=cause)
    if "approved" in changes:
        editing.mark_approved(character=character, approved=changes["approved"], cause=cause)
        queue.drop(submissions=editing.awaiting_approval(character))
    if has_skills(character):
        _correct_build(character, changes, cause)
        _correct_belongings(character, changes, cause)
        _correct_standing(character, changes, cause)
        _correct_time(character, changes, cause)
        _correct_wounds(character, changes.get("wounds", {}), cause)

    entries = list(character.ledger.filter(pk__gt=before).select_related("gear").order_by("pk"))
    if not entries:
        raise Denied("Nothing has changed.")
    said, url = f"{character}: {'; '.join(map(str, entries))}", character.get_absolute_url()
    audit(by=by, action=f"Edited {said}", reason=cause.reason, url=url, owners=[character.owner_id])
    if character.owner and character.owner != by:
        notify(user=character.owner, topic=Topic.NEWS, text=f"A GM edited {said}. {cause.reason}", url=url)
    return entries


def _correct_build(character: Character, changes: Mapping[str, Any], cause: ledger.Cause) -> None:
    if changes.get(Account.POWER_LEVEL, 1) < 1:
        raise Denied("A Power Level is at least 1.", "power_level")
    for account in COUNTED:
        if account in changes:
            ledger.set_to(character=character, account=account, value=changes[account], cause=cause)
    if changes.keys() & {"ranks", Account.SKILL_POINTS}:
        ranks.rewrite(character=character, ranks=changes.get("ranks", {}), cause=cause)
    for skill, name in changes.get("evolved", {}).items():
        if skill in SKILLS and name != character.evolved.get(skill, ""):
            growth.rename_skill(character=character, skill=skill, name=name, cause=cause)


def _correct_belongings(character: Character, changes: Mapping[str, Any], cause: ledger.Cause) -> None:
    held = character.holdings.select_related("gear")
    for holding in held.filter(pk__in=changes.get("mend", ()), needs_repair=True):
        held.filter(pk=holding.pk).update(needs_repair=False)
        ledger.note(character=character, what=f"Repaired {holding.gear}", cause=cause)
    for holding in held.filter(pk__in=changes.get("remove", ())):
        ledger.remove(holding=holding, cause=cause)
        if holding.gear.kind == GearKind.RACE and character.race == holding.gear.name:
            character.race = ""
            character.save(update_fields=["race"])
    if "add" in changes:
        gear, count = changes["add"]
        belongings.acquire(character=character, gear=gear, count=count, cause=cause)


def _correct_standing(character: Character, changes: Mapping[str, Any], cause: ledger.Cause) -> None:
    if changes.get("life") not in {None, *Life} - {Life.DELETED}:
        raise Denied("Choose a state of life from the list.", "life")
    for name, label in PLAIN.items():
        if (new := changes.get(name, old := getattr(character, name))) != old:
            setattr(character, name, new)
            character.save(update_fields=[name])
            ledger.note(
                character=character, what=f"{label}: {_shown(name, old)} → {_shown(name, new)}", cause=cause
            )
    if "life" in changes and not character.is_gone:
        Character.objects.filter(pk=character.pk).update(successor=None)


def _correct_time(character: Character, changes: Mapping[str, Any], cause: ledger.Cause) -> None:
    if changes.get("return_trips") and character.trips.all().delete()[0]:
        ledger.note(character=character, what="This Quarter's teleport trips given back", cause=cause)
    if (ends_at := changes.get("activity_ends")) is not None:
        world = worlds.current()
        if ends_at <= world.quarter or not Activity.objects.filter(character=character).update(
            ends_at=ends_at
        ):
            raise Denied("Choose a Quarter still to come, for an Activity under way.", "activity_ends")
        what = f"“{character.activity}” now lasts until {calendar.quarter_name(world, ends_at)}"
        ledger.note(character=character, what=what, cause=cause)


def _shown(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is not None and name.endswith("_through"):
        return calendar.quarter_name(worlds.current(), value)
    if name == "life":
        return Life(value).label
    return "none" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def _correct_wounds(character: Character, wounds: Mapping[str, str], cause: ledger.Cause) -> None:
    """A blank kind heals the limb. A newly Crippled one waits for the others to heal (R151)."""
    held = Wound.objects.filter(character=character)
    for limb, kind in wounds.items():
        if limb not in Wound.Limb.values or kind not in ("", *Wound.Kind.values):
            raise Denied("Choose limbs and wounds from the lists.")
        if kind == (held.filter(limb=limb).values_list("kind", flat=True).first() or ""):
            continue
        held.filter(limb=limb).delete()
        wound = Wound(character=character, limb=limb, kind=kind)
        if kind == Wound.Kind.CRIPPLED:
            others = [other.heals_at for other in held.all() if other.heals_at]
            wound.heals_at = max([worlds.current().quarter + 1, *others]) + QUARTERS_TO_HEAL
        if kind:
            wound.save()
        what = str(wound) if kind else f"Healed {wound.get_limb_display()}"
        ledger.note(character=character, what=what, cause=cause)
    if wounds and any(held.filter(kind=kind).count() > MOST_WOUNDS for kind in Wound.Kind):
        raise Denied(f"At most {MOST_WOUNDS} limbs can be Crippled, and {MOST_WOUNDS} Severed.")
