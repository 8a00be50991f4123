"""Answers to a game's questions, as people read it."""

from dragonworld.rules.asks import Ask, Pick, Several
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.gear import GEAR_ASKS
from sheets.models import Gear


def in_words(ask: Ask, answer: object) -> str:
    if isinstance(ask, Pick | Several):
        picked = answer if isinstance(answer, list | tuple) else [answer]
        return " · ".join(choice.label for choice in ask.choices if choice.value in picked) or "None"
    if isinstance(answer, bool):
        return "Yes" if answer else "No"
    if isinstance(answer, int):
        return f"{answer:,}"
    return str(answer or "—")


def effects_in_words(gear: Gear) -> list[tuple[str, str]]:
    """What a form, item or trait does, under the labels that its GM filled in."""
    found = [
        (ask.label, in_words(ask, gear.effects[ask.name])) for ask in GEAR_ASKS if ask.name in gear.effects
    ]
    if grants := gear.effects.get("grants"):
        found.append(("Grants", ", ".join(CATALOGUE[slug].name for slug in grants)))
    return found
