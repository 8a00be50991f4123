"""Where a game's text stops, the GM says what happens. A ruling leaves a labelled modifier on a fighter."""

from collections.abc import Mapping
from typing import Any

from dragonworld.rules.asks import Ask, Text
from dragonworld.rules.shared.asks import MOST_TURNS, number, pick
from dragonworld.rules.shared.play import Menu, Play, count, target
from dragonworld.rules.shared.state import Body, Fight, Modifier

LARGEST_MODIFIER = 10**6
MOST_MODIFIERS = 20  # on one fighter; a further one replaces the oldest


def modifier_asks(numbers: Mapping[str, str], lasts: int = 1) -> tuple[Ask, ...]:
    return (
        Text(name="label", label="Name of the effect", help="Shown on the fighter's card and in rolls."),
        pick("to", "It changes", numbers),
        number(
            "amount", "By", least=-LARGEST_MODIFIER, most=LARGEST_MODIFIER, help="Negative for a penalty."
        ),
        number(
            "lasts",
            "For how many of their turns",
            lasts,
            most=MOST_TURNS,
            help="A turn under way counts. 0 lasts until the GM removes it.",
        ),
    )


def modify(
    play: Play[Any],
    fighter: Body,
    numbers: Mapping[str, str],
    *,
    label: str,
    to: str,
    amount: int,
    lasts: int,
) -> None:
    """Apply the answers to `modifier_asks`. Left blank, they do nothing."""
    if not (label or amount):
        return
    modifier = Modifier(label or "GM's ruling", to, amount, lasts or None)
    fighter.modifiers = [*fighter.modifiers, modifier][-MOST_MODIFIERS:]
    span = f" for {count(lasts, 'turn')}" if lasts else ""
    play.say("gm", f"The GM gives {fighter.name} {describe(modifier, numbers)}{span}.", at=fighter)


def open_ruling(fight: Fight[Any], doer: Body, deed: str, numbers: Mapping[str, str]) -> Menu:
    """The GM's say on a deed that has no numbers of its own."""

    def rule(play: Play[Any], at: str, **effect: Any) -> None:
        modify(play, fight[at], numbers, **effect)

    menu = Menu(None, f"{deed} What comes of it?")
    menu.offer("continue", "No numbers change", lambda play: None, flow=True)
    menu.offer(
        "rule",
        "It has an effect",
        rule,
        target([doer, *fight.others(doer)], "Fighter"),
        *modifier_asks(numbers),
    )
    return menu


def describe(modifier: Modifier, numbers: Mapping[str, str]) -> str:
    change = f" ({modifier.amount:+,} {numbers[modifier.to]})" if modifier.amount else ""
    return modifier.label + change
