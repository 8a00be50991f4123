"""What the rules will add to a roll that the table has yet to throw."""

from contextlib import suppress

from battles import records
from battles.records import Throw
from battles.scene import Scene
from dragonworld.rules.dice import NeedDice, TableDice
from dragonworld.rules.errors import Invalid, Refused


class Middling(TableDice):
    """The dice thrown so far, and then ones that neither fumble nor crit."""

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        with suppress(NeedDice):
            return super().throw(count, sides, purpose)
        return tuple([sides // 2 + 1 for _ in range(count)])


def modifier_of(scene: Scene, throw: Throw) -> int | None:
    """Found by trying the command on a copy of the state. None unless the roll makes a sum on its own."""
    dice = Middling(throw.thrown)
    try:
        events = scene.game.apply(records.state_of(scene.game, scene.saved), throw.command, dice)
    except Refused, Invalid:
        return None
    for owed in dice.rolls[len(throw.thrown) :][:1]:
        for number in (number for event in events for number in event.sums):
            rolled = [term.faces for term in number.terms if term.faces]
            # By identity, since another roll of the command may show the same faces.
            if len(rolled) == 1 and rolled[0] is owed.faces:
                return sum(term.value for term in number.terms if not term.faces)
    return None
