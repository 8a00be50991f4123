"""The words of a fight script, the steps that it may leave out, and the report that it checks."""

from collections.abc import Collection
from itertools import permutations
from typing import Any

from dragonworld.rules.asks import Number, Pick
from dragonworld.rules.dragon_world.attacks.ways import WAYS
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.desk import EDITS, overrides
from dragonworld.rules.dragon_world.gate import named_moves, situation, tidy
from dragonworld.rules.dragon_world.gear import MOST_POWER
from dragonworld.rules.dragon_world.perks import PERK_PARTS
from dragonworld.rules.dragon_world.power import current_power, league, true_power
from dragonworld.rules.dragon_world.sheet import LIMBS
from dragonworld.rules.dragon_world.state import REACT, START, Fight
from dragonworld.rules.dragon_world.statuses import statuses_of
from dragonworld.rules.dragon_world.techniques.custom import NO_REDIRECT, SAME_TARGET
from dragonworld.rules.dragon_world.techniques.define import EVERYONES, PARTS
from dragonworld.rules.dragon_world.techniques.multi_form import copy_ids
from dragonworld.rules.dragon_world.turn import RESOLVE, START_TURN
from dragonworld.rules.moves import CONCEDE, Command

Vocabulary = dict[str, Collection[str] | range | None]

PLACES = frozenset(map(str, range(1000)))  # in a queue


def book_words(attribute: str) -> set[str]:
    """Every `mode`, `word` or `slug` of a move in the book."""
    parts = (part for parts in (WAYS, EVERYONES, *PARTS.values(), *PERK_PARTS.values()) for part in parts)
    return {word for part in parts if (word := getattr(part, attribute, None))}


def vocabulary(fight: Fight) -> Vocabulary:
    entrants = fight.entrants
    wholes = [one.id for one in entrants]
    wholes += [f"{a.id}+{b.id}" for a, b in permutations(entrants, 2) if a.side == b.side]
    bodies = {*wholes, *(copy for id in wholes for copy in copy_ids(fight, id)), *fight.became}
    bodies.update(fighter.id for fighter in fight.fighters)
    moves = {*CATALOGUE, *book_words("slug")}
    for character in entrants:
        sheet = character.sheet
        own = (*sheet.techniques, *sheet.forms, *sheet.items, *sheet.traits)
        moves.update(one.id for one in own if not isinstance(one, str))
    words: Vocabulary = {"ending": None, "waiting": None}
    for option in overrides(fight):
        for ask in option.asks:
            if ask.name not in words:
                words[ask.name] = [choice.value for choice in ask.choices] if isinstance(ask, Pick) else None
            if isinstance(ask, Number):
                words[ask.name] = range(-1000, 1001)
    return words | {
        "by": bodies,
        "do": {"start", "resolve", "flee", "end", *EDITS},
        "use": moves,
        "at": bodies,
        "with": book_words("word"),
        "against": PLACES,
        "using": moves,
        "mode": book_words("mode"),
        "times": range(101),
        "amount": range(MOST_POWER**2),
        "limb": LIMBS,
        "redirect": {*bodies, SAME_TARGET.value, NO_REDIRECT.value},
        "drop": moves,
        "carrying": bodies,
        "winner": None,
    }


def implied(fight: Fight, command: Command) -> Command | None:
    """A script may leave out `start`, and `resolve` when nothing is incoming."""
    turn = fight.turn
    if turn is None or command.by != turn.by or command.move in (START_TURN.slug, CONCEDE):
        return None
    if turn.step == START:
        return Command(turn.by, START_TURN.slug)
    now = situation(fight, turn)
    if turn.step == REACT and not now.user.incoming:
        moves = named_moves(now, command.move, tidy(command))
        if moves and REACT not in moves[0].steps:
            return Command(turn.by, RESOLVE.slug)
    return None


def report(fight: Fight) -> dict[str, dict[str, Any]]:
    # Suppression ends with the fight (R164), though the board goes on keeping the secret.
    power_of = current_power if fight.turn else true_power
    powers = {fighter.id: power_of(fighter) for fighter in fight.listed}
    return {
        fighter.id: {
            "hp": fighter.hp,
            "max_hp": fighter.build.max_hp,
            "ki": fighter.ki,
            "max_ki": fighter.build.max_ki,
            "temp_hp": fighter.temp_hp,
            "attack": fighter.build.attack,
            "defense": fighter.build.defense,
            "power_level": powers[fighter.id],
            "league": {
                id: league(powers[fighter.id], power) for id, power in powers.items() if id != fighter.id
            },
            "state": fighter.condition,
            "statuses": statuses_of(fighter),
            "incoming": [
                {
                    "by": attack.by,
                    "technique": attack.technique,
                    "roll": attack.roll,
                    "damage": attack.damage,
                    "critical": attack.critical,
                }
                for attack in fighter.incoming
            ],
        }
        for fighter in fight.listed
    }
