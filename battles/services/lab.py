"""Starting, reading and stopping the matchup lab's studies."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_args

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import Truncator
from msgspec import structs

from battles.jobs.lab import run_studies
from battles.lab import findings, running
from battles.lab.records import BLUE, DRAW, RED, SIDES, Design, Fighter, First, Point, Recording
from battles.models import Sample, Study
from battles.watching import reels
from dragonworld.rules.dice import RandomDice, luck
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.games import games
from dragonworld.rules.moves import Entrant
from dragonworld.rules.ruleset import MOST_FIGHTERS
from dragonworld.rules.simulation import Matchup, Tally
from dragonworld.server.jobs import wake
from dragonworld.server.queries import among, compiled
from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.roles import is_gm
from dragonworld.world.services import accounts, limits, worlds
from sheets import access, sweeps
from sheets.entrants import load_builds, sheet_of
from sheets.models import Character

MOST_A_SIDE = MOST_FIGHTERS // 2
MOST_FIGHTS = 5000  # at each point
USUAL_FIGHTS = 400
MOST_RUNNING = 2  # for each person
MOST_AN_HOUR = 60
MOST_SEED = 10**9
OFFERED = 8


@compiled
def _characters(ids: list[int]) -> QuerySet[Character]:
    return access.existing().filter(pk__in=among(ids)).defer("story")


def _named(words: str, game: str) -> QuerySet[Character]:
    found = access.existing().filter(name__icontains=words, game__startswith=game).order_by("name", "pk")
    return found.select_related("owner").only(
        "name", "game", "is_draft", "is_npc", "power_level", "shared", "owner__username"
    )


@compiled
def _own(user_id: int, words: str, game: str) -> QuerySet[Character]:
    return _named(words, game).filter(owner=user_id)[:OFFERED]


@compiled
def _others(user_id: int, words: str, game: str, shared_only: bool) -> QuerySet[Character]:
    return _named(words, game).filter(Q(owner=None) | ~Q(owner=user_id), shared__gte=shared_only)[:OFFERED]


def on_offer(by: User, words: str = "", game: str = "") -> list[Character]:
    """A few of the characters whom the person may study, their own first."""
    own, others = _own(by.pk, words, game), _others(by.pk, words, game, not is_gm(by))
    return [one for one in own + others[: max(OFFERED // 2, OFFERED - len(own))] if access.may_read(by, one)]


def sides_of(by: User, red: Sequence[int], blue: Sequence[int]) -> list[tuple[Fighter, Character]]:
    """Those of these characters whom the person may read. One may be chosen twice."""
    asked = _characters([pk for pk in (*red, *blue) if 0 < pk < 2**63])
    found = {character.pk: character for character in asked if access.may_read(by, character)}
    chosen, namesakes = [], Counter[str]()
    for side, pks in zip(SIDES, (red, blue), strict=True):
        for place, character in enumerate((found[pk] for pk in pks if pk in found), 1):
            namesakes[character.name] += 1
            name = f"{character.name} {count}" if (count := namesakes[character.name]) > 1 else character.name
            chosen.append((Fighter(f"{side.lower()}-{place}", name, side, character.pk), character))
    return chosen


def lineup_of(by: User, red: Sequence[int], blue: Sequence[int]) -> tuple[str, list[Fighter], list[Entrant]]:
    if not all(0 < len(side) <= MOST_A_SIDE for side in (red, blue)):
        raise Denied(f"Each side needs 1 to {MOST_A_SIDE} fighters.")
    chosen = sides_of(by, red, blue)
    if len(chosen) < len(red) + len(blue):
        raise Denied("One of these characters is gone, or their sheet is not yours to read.")
    game, *others = {character.game for _, character in chosen}
    if others:
        raise Denied("All the fighters must be of one game.")
    load_builds({character for _, character in chosen})
    lineup = [Entrant(one.id, one.name, one.side, sheet_of(character)) for one, character in chosen]
    return game, [fighter for fighter, _ in chosen], lineup


def check(game: str, lineup: list[Entrant], house: dict[str, Any], point: Point) -> None:
    at = f" at {point.label}" if point.label else ""
    try:
        games()[game].start(lineup, house, RandomDice())
    except (Invalid, Refused) as error:
        for entrant in lineup:  # Only to say whose sheet it was.
            try:
                games()[game].describe_sheet(entrant.sheet)
            except Invalid as fault:
                raise Denied(f"{entrant.name} cannot fight{at}: {fault.reason}") from None
        raise Denied(f"The fight cannot start{at}: {error.reason}") from None


def start(
    *,
    by: User,
    red: Sequence[int],
    blue: Sequence[int],
    fights: int = USUAL_FIGHTS,
    level: str = "",
    first: First = "either",
    sweep: sweeps.Sweep | None = None,
    seed: int | None = None,
) -> Study:
    """`red` and `blue` are characters' ids, and a sweep names its fighter by place: `red-1`, `blue-2`.
    Everyone is rested, and the sheets and house rules are frozen now."""
    game, fighters, lineup = lineup_of(by, red, blue)
    levels = games()[game].bot_levels
    if (level := level or levels[-1]) not in levels:
        raise Denied(f"The bot's levels are {', '.join(levels)}.", "level")
    if not 0 < fights <= MOST_FIGHTS:
        raise Denied(f"Ask for 1 to {MOST_FIGHTS:,} fights.", "fights")
    if first not in get_args(First):
        raise Denied(f"Who goes first is one of {', '.join(get_args(First))}.", "first")
    if seed is not None and not 0 <= seed <= MOST_SEED:
        raise Denied(f"A seed is a number from 0 to {MOST_SEED:,}.", "seed")

    swept, side, versions = "", RED, [(Point(""), lineup)]
    if sweep:
        if (changed := next((one for one in lineup if one.id == sweep.fighter), None)) is None:
            raise Denied("Choose which of the fighters to change.", "fighter")
        what, steps = sweeps.steps_of(sweep, game, changed.sheet, by)
        swept, side = f"{changed.name}'s {what}", changed.side
        versions = [
            (
                Point(step.label, step.tick, step.place),
                [structs.replace(one, sheet=step.sheet) if one is changed else one for one in lineup],
            )
            for step in steps
        ]
    house = worlds.house_rules(worlds.current(), game)
    for point, version in versions:
        check(game, version, house, point)

    seed = luck().randrange(MOST_SEED) if seed is None else seed
    points, joined = [point for point, _ in versions], not isinstance(sweep, sweeps.Swap)
    design = Design(game, fighters, level, first, seed, fights, points, swept, side, joined)
    matchups = [Matchup(game, version, dict.fromkeys(SIDES, level), house) for _, version in versions]
    return save(by, design, matchups)


@compiled
def _running_for(user_id: int) -> QuerySet[Study, int]:
    return running.running().filter(owner=user_id).values_list("pk", flat=True)


def save(by: User, design: Design, matchups: list[Matchup]) -> Study:
    limits.limit(what="studies", who=by.pk, most=MOST_AN_HOUR, seconds=3600)
    with transaction.atomic():
        accounts.hold(by)
        if len(_running_for(by.pk)) >= MOST_RUNNING:
            raise Denied(f"You have {MOST_RUNNING} studies running. Wait for one, or cancel it.")
        wake(run_studies)
        return Study.objects.create(
            owner=by,
            title=" vs ".join(Truncator(design.names(side)).chars(90) for side in (RED, BLUE)),
            wanted=design.fights * len(matchups),
            design=msgspec.json.encode(design),
            matchups=msgspec.json.encode(matchups),
            tallies=msgspec.json.encode([Tally()] * len(matchups)),
        )


def studies_of(user: User) -> QuerySet[Study]:
    """Give one to `battles.lab.findings.findings` for its results."""
    return user.studies.defer("matchups").order_by("-pk")


@compiled
def study_of(user_id: int, pk: int) -> QuerySet[Study]:
    """One of `studies_of`, or none."""
    return Study.objects.filter(owner=user_id, pk=pk).defer("matchups")


def cancel(*, study: Study) -> None:
    """What it has found so far stays."""
    running.running().filter(pk=study.pk).update(status=Study.Status.CANCELLED)


def delete(*, study: Study) -> None:
    study.delete()


def sample(study: Study, point: int, result: str) -> reels.Reel:
    """Raises `Sample.DoesNotExist`."""
    if result not in (*SIDES, DRAW) or not 0 <= point < sweeps.MOST_POINTS:
        raise Sample.DoesNotExist
    recording = study.samples.get(point=point, result=result).recording
    return reel_of(study.title, findings.design_of(study).game, bytes(recording))


@lru_cache(maxsize=8)
def reel_of(title: str, game: str, saved: bytes) -> reels.Reel:
    """A replay asks once for each of its steps."""
    recording = msgspec.json.decode(saved, type=Recording)
    return reels.rehearse(title=title, game=games()[game], **structs.asdict(recording))


def export(user: User) -> dict[str, Any]:
    return {"studies": list(studies_of(user).values("title", "created_at", "status", "fights"))}


def erase(user: User) -> None:
    user.studies.only("pk").delete()
