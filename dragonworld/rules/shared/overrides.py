"""What a GM may change at any moment of a fight."""

from typing import TYPE_CHECKING, Any

from dragonworld.rules.asks import Ask, Several
from dragonworld.rules.shared import rulings
from dragonworld.rules.shared.asks import MOST_TURNS, number, pick
from dragonworld.rules.shared.play import Menu, Play, choices, count, target
from dragonworld.rules.shared.state import Body, Fight

if TYPE_CHECKING:
    from dragonworld.rules.shared.game import Game

CONDITIONS = {"fighting": "Fighting", "knocked-out": "Knocked out", "dead": "Dead", "fled": "Gone"}
MOVES = ("set", "status", "modify", "unmodify", "remove", "reorder", "cancel", "skip")


class Overrides[F: Body]:
    def __init__(self, game: Game[F]) -> None:
        self.game = game

    def menu(self, fight: Fight[F], only: object = None) -> Menu:
        """`only` names the one fighter whose values are wanted, which spares listing everyone's."""
        game, menu = self.game, Menu(None, "")
        menu.group = "Values"
        for fighter in fight.fighters:
            if only in (None, fighter.id):
                condition = pick("condition", "Condition", CONDITIONS, fighter.condition)
                asks, given = game.values(fighter), (("at", fighter.id),)
                menu.offer("set", f"Change {fighter.name}", self.set, *asks, condition, given=given)

        menu.group = "Statuses and modifiers"
        anyone = target(fight.fighters, "Fighter")
        if game.statuses:
            turns = number("lasts", "For how many of their turns", 1, most=MOST_TURNS, help="0 removes it.")
            status = pick("status", "Status", game.statuses)
            menu.offer("status", "Set or remove a status", self.status, anyone, status, turns)
        menu.offer("modify", "Add a modifier", self.modify, anyone, *rulings.modifier_asks(game.numbers))
        for fighter in fight.fighters:
            if held := len(fighter.modifiers):
                listed = (
                    f"{n}: {rulings.describe(m, game.numbers)}" for n, m in enumerate(fighter.modifiers, 1)
                )
                which = number("which", "Which one", 1, least=1, most=held, help="; ".join(listed))
                label = f"Remove a modifier from {fighter.name}"
                menu.offer("unmodify", label, self.unmodify, which, given=(("at", fighter.id),))

        menu.group = "The fight"
        game.offer_overrides(fight, menu)
        if standing := fight.standing():
            menu.offer("remove", "Remove a fighter", self.remove, target(standing, "Fighter"))
        everyone = len(fight.fighters)
        order = Several(
            name="order", label="Turn order", choices=choices(fight.fighters), least=everyone, most=everyone
        )
        menu.offer(
            "reorder", "Reorder the fighters", self.reorder, order, detail="The turn stays where it is."
        )
        if fight.agenda:
            menu.offer("cancel", "Cancel what is being resolved", self.cancel, detail="Nothing is refunded.")
        menu.offer("skip", f"End {fight[fight.active].name}'s turn", self.skip)
        return menu

    def set(self, play: Play[F], at: str, condition: Any, **values: Any) -> None:
        fighter = play.fight[at]
        asks: list[Ask] = [ask for ask in self.game.values(fighter) if values[ask.name] != ask.default]
        for ask in asks:
            setattr(fighter, ask.name, values[ask.name])
        for name in values:
            if f"max_{name}" in values:
                setattr(fighter, name, min(values[name], values[f"max_{name}"]))
        changes = ", ".join(f"{ask.label} to {ask.spell(getattr(fighter, ask.name))}" for ask in asks)
        if changes:
            play.say("gm", f"The GM sets {fighter.name}'s {changes}.", at=fighter)
        if condition != fighter.condition:
            play.say("gm", f"The GM changes {fighter.name}'s condition.", at=fighter)
            play.fall(fighter, condition)
        elif not changes:
            play.say("gm", f"The GM leaves {fighter.name} as they are.", at=fighter)

    def status(self, play: Play[F], at: str, status: str, lasts: int) -> None:
        fighter, label = play.fight[at], self.game.statuses[status]
        if lasts:
            fighter.timers[status] = lasts
            play.say("gm", f"The GM gives {fighter.name} {label} for {count(lasts, 'turn')}.", at=fighter)
        else:
            fighter.timers.pop(status, None)
            play.say("gm", f"The GM removes {label} from {fighter.name}.", at=fighter)

    def modify(self, play: Play[F], at: str, label: str, **rest: Any) -> None:
        rulings.modify(play, play.fight[at], self.game.numbers, label=label or "GM's ruling", **rest)

    def unmodify(self, play: Play[F], at: str, which: int) -> None:
        fighter = play.fight[at]
        play.say(
            "gm", f"The GM removes {fighter.modifiers.pop(which - 1).label} from {fighter.name}.", at=fighter
        )

    def remove(self, play: Play[F], at: str) -> None:
        play.fall(play.fight[at], "fled", "is taken out of the fight by the GM")

    def reorder(self, play: Play[F], order: tuple[str, ...]) -> None:
        fight = play.fight
        fight.fighters = [fight[id] for id in order]
        play.say("gm", f"The GM sets the turn order: {', '.join(f.name for f in fight.fighters)}.")

    def cancel(self, play: Play[F]) -> None:
        play.fight.agenda.clear()
        play.say("gm", "The GM cancels what was being resolved.")

    def skip(self, play: Play[F]) -> None:
        play.fight.agenda.clear()
        play.end_turn()
        play.say("gm", f"The GM ends {play.fight[play.fight.active].name}'s turn.")
