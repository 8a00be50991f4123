"""Where a game leaves a value to a referee and no GM is at hand, one side proposes and another confirms."""

from battles.actors import Actor
from battles.errors import Illegal
from battles.models import Entry
from battles.records import Proposal
from battles.scene import Scene
from battles.services import notices
from battles.services.sitting import play, sitting
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import GM, Command, Option, admit
from dragonworld.world.errors import Denied, Forbidden


def propose(scene: Scene, option: Option, command: Command) -> None:
    assert scene.prompt
    try:
        answers = admit(command, scene.prompt.options)
    except Refused as refusal:
        raise Illegal(refusal.reason, refusal.rulings) from None
    seat = scene.mine[0]
    said = "; ".join(f"{ask.label}: {ask.spell(answers[ask.name])}" for ask in option.asks)
    text = f"{option.label} ({said})" if said else option.label
    scene.pending = Proposal(command, seat.entrant, text)
    scene.note(f"{seat.name} proposes: {text}.", entrant=seat.entrant)
    asked = scene.opponents(seat.entrant)
    notices.tell(
        scene, asked, f"{seat.name} proposes: {text}.", "proposal", gms=any(other.bot for other in asked)
    )


def may_confirm(scene: Scene) -> bool:
    if not isinstance(scene.pending, Proposal):
        return False
    return scene.referees or any(scene.plays(seat.entrant) for seat in scene.opponents(scene.pending.entrant))


def respond(*, fight_id: int, actor: Actor, seen: int, agree: bool) -> Scene:
    """Confirm the proposal, or turn it down. Its own side may withdraw it."""
    with sitting(fight_id, actor, seen) as scene:
        proposal = scene.pending
        if not isinstance(proposal, Proposal):
            raise Denied("Nothing has been proposed.")
        if agree and not may_confirm(scene):
            raise Forbidden("Another side or a GM must confirm this.")
        scene.pending = None
        if agree:
            play(scene, proposal.command, kind=Entry.Kind.MOVE, entrant=GM)
        else:
            scene.note("The proposal is set aside.")
            notices.tell(scene, [scene.seats[proposal.entrant]], "your proposal was turned down.", "answer")
    return scene
