"""A scene, as its actor's `Screen`."""

from battles import records
from battles.api import shapes
from battles.api.shapes import Act, Board, DiceOwed, Fight, Motion, Option, Proposal, Screen, Seat
from battles.scene import Scene
from battles.services import commands, motions, referee, table_dice
from dragonworld.world.rest import shown


def screen(scene: Scene) -> Screen:
    pending = scene.pending
    may: dict[Act, bool] = {
        "claim": commands.may_claim(scene),
        "roll": table_dice.may_roll(scene),
        "confirm": referee.may_confirm(scene),
        "agree": motions.may_agree(scene),
    }
    return Screen(
        fight=shown(Fight, scene.fight),
        seats=shown(list[Seat], list(scene.seats.values())),
        mine=[seat.entrant for seat in scene.mine],
        board=shown(Board, scene.board()) if scene.fight.number else None,
        prompt=_prompt(scene),
        dice=_owed(scene, pending) if isinstance(pending, records.Throw) else None,
        proposal=shown(Proposal, pending) if isinstance(pending, records.Proposal) else None,
        motion=shown(Motion, scene.motion) if scene.motion else None,
        may=[act for act, allowed in may.items() if allowed and scene.is_live],
        entries=[shapes.entry_view(line) for line in scene.added],
        aside=scene.aside,
    )


def _prompt(scene: Scene) -> shapes.Prompt | None:
    if not (prompt := scene.offered):
        return None
    odds = scene.odds()
    options = [
        Option(
            key, o.move, o.label, o.group, o.cost, o.detail, dict(o.given), o.asks, o.flow, odds.get(key, ())
        )
        for key, o in ((option.key, option) for option in prompt.options)
    ]
    return shapes.Prompt(prompt.by, prompt.question, options, prompt.barred)


def _owed(scene: Scene, throw: records.Throw) -> DiceOwed:
    command = table_dice.avrae_command(scene, throw)
    return DiceOwed(throw.roller, throw.left, throw.sides, throw.purpose, command)
