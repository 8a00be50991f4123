from datetime import datetime
from typing import Annotated

from django.http import Http404, HttpRequest
from msgspec import Meta, Struct, field

from battles.api.desk import Reasoned
from battles.api.fights import watched
from battles.api.moves import Seen
from battles.reckoning import Reckoning, Stage, unsettled
from battles.services import spoils
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.rest import Big, Body, GmRequest, Section, Whole, given, shown
from dragonworld.world.roles import PlayerRequest
from sheets.aftermath import Plan
from sheets.spoils import Choices, Fighter, Taking

api = Section("Aftermath", "What a finished real fight does to the sheets.")


class Loot(Struct):
    id: int
    name: str


class Loser(Struct):
    entrant: str
    killable: bool
    zeni: Big
    dragon_balls: int
    items: list[Loot]


class Consequences(Struct):
    entrant: str
    lines: list[str]


class Forecast(Struct):
    consequences: list[Consequences]
    needs_a_gm: Annotated[str, Meta(description="Why the victors' word is not enough. Empty if it is.")]


class Entered(Struct):
    takings: dict[str, Taking]
    zeni: dict[str, Big]
    dragon_balls: dict[str, int]


class Aftermath(Struct):
    seen: int
    stage: Stage
    chooser: str | None
    deadline: datetime | None
    may_choose: bool
    losers: Annotated[
        list[Loser], Meta(description="What could be taken. For victors and GMs, until settled.")
    ]
    entered: Annotated[Entered | None, Meta(description="What was last chosen. For the same people.")]
    consequences: Annotated[list[Consequences], Meta(description="Once it is settled.")]


class Unsettled(Struct):
    fight_id: int
    stage: Stage
    deadline: datetime | None


class Spoils(Body):
    """By entrant. Victors whose share is not named split the rest evenly."""

    takings: dict[str, Taking] = {}
    zeni: dict[str, Whole] = {}
    dragon_balls: dict[str, int] = {}

    @property
    def choices(self) -> Choices:
        return Choices(self.takings, {who: int(share) for who, share in self.zeni.items()}, self.dragon_balls)


class VictorsChoice(Seen):
    spoils: Spoils = field(default_factory=Spoils)


class Settlement(Reasoned):
    spoils: Spoils = field(default_factory=Spoils)


def _reckoning(request: HttpRequest, fight_id: int) -> Reckoning:
    try:
        return spoils.reckoning_of(watched(request, fight_id))
    except Denied:
        raise Http404 from None


def _consequences(reckoning: Reckoning, plan: Plan) -> list[Consequences]:
    found = reckoning.consequences(plan)
    return [Consequences(each.seat.entrant, [line.text for line in each.lines]) for each in found]


def _loser(loser: Fighter) -> Loser:
    items = [Loot(item.pk, str(item)) for item in loser.items]
    return Loser(loser.id, loser.fate.killable, loser.purse, loser.dragon_balls, items)


def _view(it: Reckoning) -> Aftermath:
    return Aftermath(
        seen=it.scene.fight.number,
        stage=Stage(it.aftermath.stage),
        chooser=it.chooser.entrant if it.chooser else None,
        deadline=it.aftermath.deadline,
        may_choose=it.may_choose,
        losers=[_loser(each) for each in it.fighters() if each.leaves_a_choice] if it.may_look else [],
        entered=shown(Entered, it.choices) if it.may_look and it.aftermath.choices is not None else None,
        consequences=_consequences(it, plan) if (plan := it.settled) else [],
    )


@api.get("me/aftermaths/")
def list_aftermaths(request: PlayerRequest) -> list[Unsettled]:
    """The unsettled fights that hold your characters, or that want you as a GM."""
    return shown(list[Unsettled], unsettled(request.user))


@api.get("fights/<int:fight_id>/aftermath/")
def get_aftermath(request: HttpRequest, fight_id: int) -> Aftermath:
    """Who must choose what, or what came of it."""
    return _view(_reckoning(request, fight_id))


@api.post("fights/<int:fight_id>/aftermath/preview/")
def preview_aftermath(request: PlayerRequest, fight_id: int, body: Spoils) -> Forecast:
    """What these choices would do. Nothing is saved."""
    if not (reckoning := _reckoning(request, fight_id)).may_look:
        raise Forbidden("Only the victors and GMs see this, until the fight is settled.")
    plan, why = reckoning.plan(body.choices)
    return Forecast(_consequences(reckoning, plan), why)


@api.post("fights/<int:fight_id>/aftermath/choice/")
def choose_spoils(request: PlayerRequest, fight_id: int, body: VictorsChoice) -> Aftermath:
    """The named victor's kills and takings."""
    return _view(
        spoils.choose(fight_id=fight_id, by=request.user, seen=body.seen, choices=body.spoils.choices)
    )


@api.post("fights/<int:fight_id>/aftermath/fall-back/")
def settle_mercifully(request: PlayerRequest, fight_id: int, body: Seen) -> Aftermath:
    """Settle it mercifully, once the victors' time is up."""
    return _view(spoils.fall_back(fight_id=fight_id, by=request.user, seen=body.seen))


@api.post("fights/<int:fight_id>/aftermath/settlement/")
def settle_aftermath(request: GmRequest, fight_id: int, body: Settlement) -> Aftermath:
    """Confirm the victors' choices, or make others."""
    return _view(
        spoils.rule(
            fight_id=fight_id, by=request.user, choices=body.spoils.choices, **given(body, but=["spoils"])
        )
    )


@api.post("fights/<int:fight_id>/aftermath/hand-back/")
def hand_back_aftermath(request: GmRequest, fight_id: int, body: Reasoned) -> Aftermath:
    """Have the victors choose afresh."""
    return _view(spoils.hand_back(fight_id=fight_id, by=request.user, **given(body)))


@api.post("fights/<int:fight_id>/aftermath/reversal/")
def reverse_aftermath(request: GmRequest, fight_id: int, body: Reasoned) -> Aftermath:
    """Take a settled aftermath back off the sheets."""
    return _view(spoils.reverse(fight_id=fight_id, by=request.user, **given(body)))
