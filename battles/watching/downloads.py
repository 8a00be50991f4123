"""A fight as a file: a script for those who may read every sheet in it, and the public log for the rest."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.text import slugify

from battles import history, records
from battles.actors import Actor
from battles.models import Fight, Participant
from battles.watching import transcript
from battles.watching.reels import Reel
from dragonworld.scripts.document import MOST_VALUES, BadFile, read_documents
from dragonworld.scripts.reader import MOST_STEPS
from dragonworld.scripts.writer import write_script
from dragonworld.server.queries import compiled
from dragonworld.world.services.limits import limit

EXPORTS_A_MINUTE = 30


@dataclass(frozen=True)
class Download:
    name: str
    content_type: str
    text: str


def count_export(who: str) -> None:
    """Call this before writing out a whole fight, which reads every entry."""
    limit(what="exports of whole fights", who=who, most=EXPORTS_A_MINUTE, seconds=60)


@compiled
def sheets_in(fight_id: int) -> QuerySet[Participant, Any]:
    places = Participant.objects.filter(fight=fight_id, status=Participant.Status.IN)
    return places.values_list("character", "character__shared", "user")


def may_have_script(fight: Fight, actor: Actor) -> bool:
    """A script holds every sheet as it entered the fight."""
    if fight.status != Fight.Status.FINISHED:
        return False
    if actor.is_gm:
        return True
    practice = fight.kind == Fight.Kind.PRACTICE  # its ready-made fighters are nobody's secret
    return all(
        shared or (practice and not character) or (actor.user and player == actor.user_id)
        for character, shared, player in sheets_in(fight.pk)
    )


def script(reel: Reel) -> str:
    """The commands that stand, with their dice. It is private: ask `may_have_script` first."""
    assert reel.fight
    opening, *moves = standing = history.standing(reel.read(0, reel.length))
    return write_script(
        name=reel.title,
        game=reel.game,
        lineup=history.lineup(reel.fight),
        house=reel.fight.house,
        opening=opening.record.rolls,
        commands=[(line.record.command, line.record.rolls) for line in moves if line.record.command],
        state=records.state_of(reel.game, standing[-1].record.state),
    )


def fits(text: str) -> bool:
    """Whether a script is within the limits of size under which scripts are read."""
    if text.partition("\nsteps:")[2].count("\n  - ") > MOST_STEPS:
        return False
    try:
        return len(text) <= MOST_VALUES or bool(list(read_documents(text.encode())))
    except BadFile:
        return False


def download(reel: Reel, actor: Actor, *, log: bool = False) -> Download:
    """The most that the actor may have, or with `log` the public log in any case."""
    assert reel.fight
    stem = slugify(f"{reel.fight.pk} {reel.title}")[:80]
    preface = ""
    if not log and may_have_script(reel.fight, actor):
        if fits(text := script(reel)):
            return Download(f"{stem}.yaml", "application/yaml; charset=utf-8", text)
        preface = "This fight is longer than a fight script may be, so here is its public log.\n\n"
    text = transcript.fight_text(reel, transcript.STYLES["plain"])
    return Download(f"{stem}.txt", "text/plain; charset=utf-8", f"{preface}{text}\n")
