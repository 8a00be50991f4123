"""A finished real fight beside its characters' sheets: who may choose, what would follow, who may see it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.actors import Seat
from battles.models import Aftermath, Participant
from battles.scene import Scene
from dragonworld.server.queries import among, compiled
from dragonworld.world.models import User, World
from dragonworld.world.services import worlds
from sheets.aftermath import Line, Plan, needs_a_gm, plan_for
from sheets.loading import load
from sheets.models import Character
from sheets.services import locks
from sheets.spoils import Choices, Fighter

Stage = Aftermath.Stage
MOST_UNSETTLED = 20


@dataclass(frozen=True)
class Consequences:
    """One fighter's, as far as the viewer may know them."""

    seat: Seat
    lines: list[Line]


@compiled
def _characters(ids: list[int]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=among(ids)).select_related("activity")


@compiled
def _entered(fight_id: int) -> QuerySet[Participant]:
    return Participant.objects.filter(fight=fight_id, status=Participant.Status.IN)


class Reckoning:
    def __init__(self, scene: Scene, aftermath: Aftermath, *, lock: bool = False) -> None:
        outcome = scene.outcome
        assert outcome
        self.scene, self.aftermath = scene, aftermath
        self.fates = {fate.entrant: fate for fate in outcome.fates}
        if lock:
            held = locks.lock_all(Character(pk=pk) for pk in scene.character_ids)
            self.cast = {character.pk: character for character in held}

    @cached_property
    def cast(self) -> dict[int, Character]:
        return {character.pk: character for character in _characters(self.scene.character_ids)}

    @cached_property
    def world(self) -> World:
        """Read after the characters are locked, so a Quarter's turn is wholly before this or after it."""
        return worlds.current()

    @cached_property
    def places(self) -> dict[str, Participant]:
        return {place.entrant: place for place in _entered(self.scene.fight.pk)}

    def fighters(self, kills: Collection[str] = ()) -> list[Fighter]:
        """Those whose sheets the game changes. A deleted account still pays, but wins nothing."""
        load(list(self.cast.values()), "holdings", "wounds", "activity")
        legal = [entrant for entrant in kills if entrant in self.fates and self.fates[entrant].killable]
        effects = self.scene.game.aftermath(self.scene.state, legal)
        return [
            Fighter.of(
                character, self.fates[seat.entrant], self.places[seat.entrant].sheet, effects[seat.entrant]
            )
            for seat in self.scene.seats.values()
            if seat.entrant in effects
            and (character := self.cast.get(seat.character_id or 0))
            and not (character.is_gone and self.fates[seat.entrant].won)
        ]

    def plan(self, choices: Choices) -> tuple[Plan, str]:
        """What these choices would do, and why they need a GM, if they do."""
        fighters = self.fighters(choices.kills)
        plan = plan_for(fighters, choices, ended_in=self.aftermath.quarter, world=self.world)
        return plan, needs_a_gm(fighters)

    @property
    def choices(self) -> Choices:
        """As last entered."""
        return msgspec.convert(self.aftermath.choices or {}, Choices)

    @property
    def settled(self) -> Plan | None:
        return msgspec.convert(self.aftermath.plan, Plan) if self.aftermath.plan else None

    @property
    def chooser(self) -> Seat | None:
        return self.scene.seats.get(self.aftermath.chooser.entrant) if self.aftermath.chooser else None

    @property
    def is_victor(self) -> bool:
        return any(self.fates[seat.entrant].won for seat in self.scene.mine)

    @property
    def may_look(self) -> bool:
        """At the losers' belongings, and at what the choices would do."""
        return self.aftermath.stage != Stage.SETTLED and (self.is_victor or self.scene.actor.is_gm)

    @property
    def is_chooser(self) -> bool:
        return self.aftermath.stage == Stage.VICTORS and self.chooser in self.scene.mine

    @property
    def may_choose(self) -> bool:
        return self.is_chooser or (self.scene.actor.is_gm and self.aftermath.stage != Stage.SETTLED)

    @property
    def is_overdue(self) -> bool:
        return self.aftermath.deadline is not None and self.aftermath.deadline <= self.scene.now

    def consequences(self, plan: Plan) -> list[Consequences]:
        """Victors first."""
        shown = []
        for change in sorted(plan.changes, key=lambda change: not self.fates[change.entrant].won):
            own = self.scene.actor.is_gm or self.scene.plays(change.entrant)
            hears = {"all": True, "victors": own or self.is_victor, "own": own}
            lines = [line for line in change.lines if hears[line.audience]]
            shown.append(Consequences(self.scene.seats[change.entrant], lines))
        return shown


def _oldest_open(wanted: Q) -> QuerySet[Aftermath]:
    found = Aftermath.objects.exclude(stage=Stage.SETTLED).filter(wanted)
    shown = ("stage", "deadline", "fight__title", "chooser__name", "chooser__user", "chooser__is_npc")
    return found.select_related("fight", "chooser").only(*shown).order_by("pk")[:MOST_UNSETTLED]


def _holding(user_id: int) -> Q:
    return Q(fight__in=Character.objects.filter(owner=user_id, fight_id__isnull=False).values("fight_id"))


@compiled
def _for_player(user_id: int) -> QuerySet[Aftermath]:
    """Apart from a GM's query, whose alternatives make Postgres read every open aftermath."""
    return _oldest_open(_holding(user_id))


@compiled
def _for_gm(user_id: int, now: datetime) -> QuerySet[Aftermath]:
    return _oldest_open(
        _holding(user_id) | Q(stage=Stage.GM) | Q(chooser__is_npc=True) | Q(deadline__lte=now)
    )


def unsettled(user: User) -> list[Aftermath]:
    """The oldest aftermaths that hold this person's characters, or that want them as a GM."""
    return _for_gm(user.pk, timezone.now()) if user.is_gm else _for_player(user.pk)
