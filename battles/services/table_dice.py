"""Dice that are rolled elsewhere. A player commits to a move, and only then says what its dice showed."""

from msgspec.structs import replace

from battles import avrae
from battles.actors import Actor
from battles.errors import Illegal
from battles.modifiers import modifier_of
from battles.records import Throw
from battles.scene import Scene
from battles.services.sitting import play_on, sitting
from dragonworld.rules.errors import Invalid
from dragonworld.rules.moves import GM
from dragonworld.world.errors import Denied, Forbidden


def may_roll(scene: Scene) -> bool:
    throw = scene.pending
    if not isinstance(throw, Throw):
        return False
    return scene.referees or bool(scene.mine) if throw.roller == GM else scene.plays(throw.roller)


def avrae_command(scene: Scene, throw: Throw) -> str:
    """Dice that make up a short roll carry no modifier of their own."""
    modifier = 0 if throw.faces else modifier_of(scene, throw) or 0
    return avrae.command(throw.left, throw.sides, throw.purpose, modifier)


def enter(*, fight_id: int, actor: Actor, seen: int, text: str) -> Scene:
    """Take typed faces or a pasted Avrae reply."""
    with sitting(fight_id, actor, seen) as scene:
        throw = scene.pending
        if not isinstance(throw, Throw):
            raise Denied("No dice are wanted now.")
        if not may_roll(scene):
            raise Forbidden("Those dice are not yours to roll.")
        try:
            reading = avrae.read(
                text,
                count=throw.count,
                sides=throw.sides,
                have=throw.faces,
                modifier=modifier_of(scene, throw),
            )
        except Invalid as error:
            raise Denied(error.reason, "text") from None
        scene.aside = " ".join(reading.notes)
        if reading.missing:
            scene.pending = replace(throw, faces=reading.faces)
            faces = ", ".join(map(str, reading.faces))
            scene.note(f"Entered for {throw.purpose}: {faces}, with {reading.missing} more to roll.")
        else:
            run_again(scene, throw, reading.faces)
    return scene


def run_again(scene: Scene, throw: Throw, faces: tuple[int, ...]) -> None:
    scene.pending = None
    try:
        play_on(scene, throw, faces)
    except Illegal as refusal:  # someone conceded, or a GM stepped in, while the dice were in the air
        scene.note(f"The move can no longer be made: {refusal.reason}")
