"""Filling characters' empty technique slots, in the same few queries however many there are."""

from dragonworld.server.rows import insert
from dragonworld.world.errors import Denied
from dragonworld.world.services.audit import Deed, audit_all
from sheets import skills
from sheets.access import owns
from sheets.lessons import free_picks
from sheets.loading import load, rows_of
from sheets.models import Character, TechniqueSlot
from sheets.services.ledger import Books, Cause
from techniques.models import Submission, Technique
from techniques.services import queue

MOST_SLOTS = 100  # where the rules set no limit
WRITTEN = [field.name for field in Technique._meta.fields if not field.primary_key]


def subject(slot: TechniqueSlot) -> str:
    """What the queue calls requests about this slot."""
    return f"slot {slot.pk}"


class Filling(Books):
    """Books that also take new slots, with their techniques and their requests to a GM."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self._customs: list[Technique] = []
        self._requests: list[tuple[TechniqueSlot, Submission]] = []
        self._waiting: dict[int, int] = {}  # requests, by player
        self._acts: list[tuple[Character, str]] = []

    def capacity(self, character: Character) -> int | None:
        if skills.has_capacity(character):
            load([character], "rank_purchases")
        return skills.capacity(character, self.world)

    def free_picks(self, character: Character) -> int:
        return free_picks(character, self.world.starting_techniques)

    def reserve(
        self,
        character: Character,
        request: Submission | None = None,
        *,
        slug: str = "",
        technique: Technique | None = None,
        learned: bool = False,
    ) -> TechniqueSlot:
        """Take the first empty slot. An unsaved `request` about it gets its subject from the slot."""
        slots, room = rows_of(character, "slots"), self.capacity(character) or MOST_SLOTS
        if len(slots) >= room:
            raise Denied(f"All {room} of {character}'s technique slots are full.")
        if request and request.state == Submission.State.WAITING:
            waiting = self._waiting.get(request.owner_id) or queue.count_waiting(request.owner_id)
            queue.require_room(waiting)
            self._waiting[request.owner_id] = waiting + 1
        position = min(set(range(1, len(slots) + 2)) - {slot.position for slot in slots})
        slot = TechniqueSlot(
            character=character, position=position, slug=slug, technique=technique, learned=learned
        )
        self.add(slot)
        slots.sort(key=lambda slot: slot.position)
        if technique:
            self._customs.append(technique)
            self.keep(technique, *WRITTEN)
        if request:
            self._requests.append((slot, request))
        return slot

    def audit_if_gm(self, character: Character, action: str) -> None:
        if self.cause.by and not owns(self.cause.by, character):
            self._acts.append((character, action))

    def _write(self) -> None:
        # Each of these needs the ids of those before: techniques, slots, requests, and techniques again.
        insert([technique for technique in self._customs if not technique.pk])
        super()._write()
        for slot, request in self._requests:
            request.subject = subject(slot)
        queue.enter([request for _, request in self._requests])
        for slot, request in self._requests:
            if slot.technique:
                approved = request if request.state == Submission.State.APPROVED else None
                self.set(slot.technique, submitted=request, approved=approved)
        super()._write()
        if self.cause.by:
            deeds = [Deed(action, who.get_absolute_url(), who.owner_id) for who, action in self._acts]
            audit_all(by=self.cause.by, deeds=deeds)
