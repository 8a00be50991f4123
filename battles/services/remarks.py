"""Roleplay text beside the log."""

from battles.actors import Actor
from battles.errors import Stale
from battles.models import Entry, Fight
from battles.scene import Scene
from battles.services.sitting import sitting
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.services.limits import limit

LONGEST_REMARK = 4000
REMARKS_AN_HOUR = 120


def clean(text: str, *, longest: int, field: str) -> str:
    text = "\n".join(text.replace("\0", "").splitlines()).strip()
    if len(text) > longest:
        raise Denied(f"That is {len(text):,} characters, and the most is {longest:,}.", field)
    return text


def say(*, fight_id: int, actor: Actor, seen: int, text: str, entrant: str = "") -> Scene:
    """Post as one of the actor's fighters, or as a GM's narration. It never makes another's screen stale."""
    if actor.user is None:
        raise Forbidden("Sign in to write in a fight.")
    text = clean(text, longest=LONGEST_REMARK, field="text")
    if not text:
        raise Denied("Write something first.", "text")
    limit(what="posts", who=actor.user.pk, most=REMARKS_AN_HOUR, seconds=3600)
    with sitting(fight_id, actor, None, live=False) as scene:
        fight = scene.fight
        if fight.status == Fight.Status.VOID:
            raise Denied("This fight is void.")
        if entrant and not scene.plays(entrant):
            raise Forbidden("That is not your fighter.")
        if fight.remarks.filter(author=actor.user, number__gt=seen, text=text).exists():
            raise Stale
        if not entrant and scene.mine:
            entrant = scene.speaker
        scene.add(Entry.Kind.REMARK, [], entrant=entrant, remark=text, decides=False)
    return scene
