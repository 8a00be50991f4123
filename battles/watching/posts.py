"""What the Discord channel is told of a fight."""

from battles.models import Fight
from battles.scene import Scene
from battles.watching import reels, transcript, turns
from dragonworld.world.services import worlds

STYLE = transcript.STYLES["discord"]


def link(fight: Fight, *, unfurled: bool = False) -> str:
    """Discord shows a link's preview unless it is in angle brackets."""
    address = worlds.absolute(fight.get_absolute_url())
    return address if unfurled else STYLE.link.format(address)


def due(fight: Fight) -> str:
    """Discord shows this in each reader's own time."""
    return f" Due <t:{int(fight.deadline.timestamp())}:R>." if fight.deadline else ""


def finished_turns(scene: Scene) -> str:
    """The turns that the scene's new entries end, and who is next. Empty if they end none.

    People's own words are left out: a GM can hide them on the site, but not in Discord.
    """
    fight, reel = scene.fight, reels.of(scene)
    ended = turns.ended_by(reel, scene.added, over=not scene.prompt)
    if not ended:
        return ""
    opening = scene.added[0].number == 1
    title = STYLE.bold.format(STYLE.escape(fight.title))
    text = [f"{title} has begun." if opening else f"__{title}__"]
    for turn in ended:
        text += transcript.written(reel, turn, STYLE, remarks=False)
    if opening:
        text += transcript.standings(reel.board(scene.added[-1]), fight.waiting_for, STYLE)
    seat = scene.seats.get(fight.waiting_for)
    who = STYLE.bold.format(STYLE.escape(seat.name)) if seat else "a referee"
    text.append(f"Next: {who}.{due(fight)} {link(fight)}" if scene.prompt else link(fight))
    return "\n".join(text)
