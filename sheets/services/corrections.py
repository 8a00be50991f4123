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
from dragonworld.world.services.audit import audit
from dragonworld.world.services.notices import notify
from sheets.aftermath import QUARTERS_TO_HEAL
from sheets.loading import activity_of, rows_of
from sheets.models import COUNTED, Account, Character, GearKind, LedgerEntry, Life, Wound
from sheets.services import belongings, editing, growth, ledger, locks, portraits, ranks, travel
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
    with ledger.Books(cause) as books:
        editing.write(books, character, editing.differences(character, changes))
        if changes.get("remove_portrait") and character.portrait_id:
            portraits.replace(character=character, image=None)
            books.note(character, "Portrait removed")
        if "approved" in changes:
            editing.mark_approved(books, character, approved=changes["approved"])
            queue.drop(submissions=editing.awaiting_approval(character))
        if has_skills(character):
            for correct_part in (_correct_build, _correct_belongings, _correct_standing, _correct_time):
                correct_part(books, character, changes)
        if changes.get("wounds"):
            _correct_wounds(books, character, changes["wounds"])
    if not (entries := books.entries):
        raise Denied("Nothing has changed.")
    said, url = f"{character}: {'; '.join(map(str, entries))}", character.get_absolute_url()
    audit(by=by, action=f"Edited {said}", reason=cause.reason, url=url, owners=[character.owner_id])
    if character.owner and character.owner != by:
        notify(user=character.owner, topic=Topic.NEWS, text=f"A GM edited {said}. {cause.reason}", url=url)
    return entries


def _correct_build(books: ledger.Books, character: Character, changes: Mapping[str, Any]) -> None:
    if changes.get(Account.POWER_LEVEL, 1) < 1:
        raise Denied("A Power Level is at least 1.", "power_level")
    for account in COUNTED:
        if account in changes:
            books.set_to(character, account, changes[account])
    if changes.keys() & {"ranks", Account.SKILL_POINTS}:
        ranks.rewrite(books, character, changes.get("ranks", {}))
    for skill, name in changes.get("evolved", {}).items():
        if skill in SKILLS and name != character.evolved.get(skill, ""):
            growth.rename_skill(books, character, skill, name)


def _correct_belongings(books: ledger.Books, character: Character, changes: Mapping[str, Any]) -> None:
    mend, remove = set(changes.get("mend", ())), set(changes.get("remove", ()))
    for holding in list(rows_of(character, "holdings")) if mend or remove else ():
        if holding.pk in mend and holding.needs_repair:
            books.set(holding, needs_repair=False)
            books.note(character, f"Repaired {holding.gear}")
        if holding.pk in remove:
            books.remove(holding)
            if holding.gear.kind == GearKind.RACE and character.race == holding.gear.name:
                books.set(character, race="")
    if "add" in changes:
        belongings.acquire(books, character, *changes["add"])


def _correct_standing(books: ledger.Books, character: Character, changes: Mapping[str, Any]) -> None:
    if changes.get("life") not in {None, *Life} - {Life.DELETED}:
        raise Denied("Choose a state of life from the list.", "life")
    if changes.get("suppressed_to") is not None:
        travel.require_suppression(character, "suppressed_to")
    for name, label in PLAIN.items():
        if (new := changes.get(name, old := getattr(character, name))) != old:
            books.set(character, **{name: new})
            books.note(character, f"{label}: {_shown(books, name, old)} → {_shown(books, name, new)}")
    if "life" in changes and not character.is_gone:
        books.set(character, successor=None)


def _correct_time(books: ledger.Books, character: Character, changes: Mapping[str, Any]) -> None:
    if changes.get("return_trips") and character.trips.all().delete()[0]:
        books.note(character, "This Quarter's teleport trips given back")
    if (ends_at := changes.get("activity_ends")) is not None:
        if ends_at <= books.world.quarter or not (activity := activity_of(character)):
            raise Denied("Choose a Quarter still to come, for an Activity under way.", "activity_ends")
        books.set(activity, ends_at=ends_at)
        books.note(character, f"“{activity}” now lasts until {calendar.quarter_name(books.world, ends_at)}")


def _shown(books: ledger.Books, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is not None and name.endswith("_through"):
        return calendar.quarter_name(books.world, value)
    if name == "life":
        return Life(value).label
    return "none" if value is None else f"{value:,}" if isinstance(value, int) else str(value)


def _correct_wounds(books: ledger.Books, character: Character, wounds: Mapping[str, str]) -> None:
    """A blank kind heals the limb. A newly Crippled one waits for the others to heal (R151)."""
    held = rows_of(character, "wounds")
    for limb, kind in wounds.items():
        if limb not in Wound.Limb.values or kind not in ("", *Wound.Kind.values):
            raise Denied("Choose limbs and wounds from the lists.")
        old = next((wound for wound in held if wound.limb == limb), None)
        if kind == (old.kind if old else ""):
            continue
        if old:
            books.drop(old)
        wound = Wound(character=character, limb=limb, kind=kind)
        if kind == Wound.Kind.CRIPPLED:
            others = [other.heals_at for other in held if other.heals_at]
            wound.heals_at = max([books.world.quarter + 1, *others]) + QUARTERS_TO_HEAL
        if kind:
            books.add(wound)
        books.note(character, str(wound) if kind else f"Healed {wound.get_limb_display()}")
    if any(sum(wound.kind == kind for wound in held) > MOST_WOUNDS for kind in Wound.Kind):
        raise Denied(f"At most {MOST_WOUNDS} limbs can be Crippled, and {MOST_WOUNDS} Severed.")
