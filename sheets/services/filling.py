"""Filling a character's empty technique slots, in the same few queries however many there are."""

from functools import cached_property
from typing import Any

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.services import worlds
from dragonworld.world.services.audit import audit_all
from sheets import skills
from sheets.access import owns
from sheets.lessons import free_picks
from sheets.loading import add_to, load
from sheets.models import Account, Character, LedgerEntry, TechniqueSlot
from sheets.services import ledger
from techniques.models import Submission, Technique
from techniques.services import queue

MOST_SLOTS = 100  # where the rules set no limit
WRITTEN = [field.name for field in Technique._meta.fields if not field.primary_key]


def subject(slot: TechniqueSlot) -> str:
    """What the queue calls requests about this slot."""
    return f"slot {slot.pk}"


class Filling:
    """Each addition to a locked character counts against the next, but nothing is written until `save`.

    So a refusal leaves nothing to undo, and the other additions can go on.
    """

    def __init__(self, character: Character, by: User | None) -> None:
        load([character], "slots", "rank_purchases", "holdings")
        self.character, self.by, self.world = character, by, worlds.current()
        self.capacity = skills.capacity(character, self.world)
        self._slots: list[TechniqueSlot] = []
        self._requests: list[tuple[TechniqueSlot, Submission]] = []
        self._entries: list[LedgerEntry] = []
        self._acts: list[str] = []

    @property
    def free_picks(self) -> int:
        return free_picks(self.character, self.world.starting_techniques)

    @cached_property
    def _waiting(self) -> int:
        return queue.count_waiting(self.character.owner_id or 0)

    def reserve(self, request: Submission | None = None, **contents: Any) -> TechniqueSlot:
        """Take the first empty slot. An unsaved `request` about it gets its subject from the slot."""
        taken, room = {slot.position for slot in self.character.slots.all()}, self.capacity or MOST_SLOTS
        if len(taken) >= room:
            raise Denied(f"All {room} of {self.character}'s technique slots are full.")
        if request and request.state == Submission.State.WAITING:
            queue.require_room(self._waiting)
            self._waiting += 1
        position = min(set(range(1, room + 1)) - taken)
        slot = TechniqueSlot(character=self.character, position=position, **contents)
        add_to(self.character, "slots", slot)
        self._slots.append(slot)
        if request:
            self._requests.append((slot, request))
        return slot

    def note(self, what: str, cause: ledger.Cause) -> None:
        self._entries.append(cause.entry(self.character, Account.NOTE, what=what))

    def audit_if_gm(self, action: str) -> None:
        if self.by and not owns(self.by, self.character):
            self._acts.append(action)

    def save(self) -> None:
        """Call it once, in the transaction that holds the lock."""
        customs = [slot.technique for slot in self._slots if slot.technique]
        changed = {technique.pk: technique for technique in customs if technique.pk}  # drafts, so far
        Technique.objects.bulk_create([technique for technique in customs if not technique.pk])
        TechniqueSlot.objects.bulk_create(self._slots)
        for slot, request in self._requests:
            request.subject = subject(slot)
        queue.enter([request for _, request in self._requests])
        for slot, request in self._requests:
            if technique := slot.technique:
                technique.submitted = request
                technique.approved = request if request.state == Submission.State.APPROVED else None
                changed[technique.pk] = technique
        # These rows exist. An upsert takes a fraction of the time that `bulk_update` does to compile.
        Technique.objects.bulk_create(
            changed.values(), update_conflicts=True, unique_fields=["pk"], update_fields=WRITTEN
        )
        LedgerEntry.objects.bulk_create(self._entries)
        if self.by and self._acts:
            url, owners = self.character.get_absolute_url(), [self.character.owner_id]
            audit_all(by=self.by, actions=self._acts, url=url, owners=owners)
