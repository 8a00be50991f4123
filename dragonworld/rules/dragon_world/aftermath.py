"""What a finished fight does to those who fought it, and what one character hands on to the next."""

from collections.abc import Collection
from typing import Any

from dragonworld.rules.board import Condition
from dragonworld.rules.dragon_world.power import added
from dragonworld.rules.dragon_world.sheet import MOST_WOUNDS, STARTING_TECHNIQUES
from dragonworld.rules.dragon_world.state import Character, Fight, Fighter
from dragonworld.rules.ruleset import Fate, Outcome

BEST_FIRST: tuple[Condition, ...] = ("fighting", "fled", "dead", "knocked-out")  # of a character's bodies
EXP_PER_TECHNIQUE = 200


def last_bodies(fight: Fight, character: Character) -> tuple[Condition, list[Fighter]]:
    """How a character ended, and in which bodies. Partners share their fusion's lot (R129)."""
    of = fight.body(character.id).of
    bodies = [body for body in fight.fighters if body.of == of]
    condition = next(best for best in BEST_FIRST if any(body.condition == best for body in bodies))
    return condition, [body for body in bodies if body.condition == condition]


def fate_of(fight: Fight, character: Character) -> Fate:
    condition, [body, *_] = last_bodies(fight, character)
    won = character.side == fight.winner and condition != "fled"  # R144
    beaten = fight.winner not in (None, character.side) and not body.character.carried
    mortal = not (character.sheet.afterlife or "immortal" in body.build.tags)
    return Fate(
        character.id,
        condition,
        won,
        lootable=beaten and condition in ("knocked-out", "dead"),
        killable=beaten and condition == "knocked-out" and mortal,
    )


def outcome(fight: Fight) -> Outcome | None:
    if fight.turn:
        return None
    return Outcome(fight.winner, tuple(fate_of(fight, character) for character in fight.entrants))


def worth(character: Character) -> int:
    """Base Power Level, unfused and without temporary multipliers (R146)."""
    return int(
        character.power_level * added(gear.factor for gear in character.sheet.always_on if not gear.temporary)
    )


def power_gains(fight: Fight, fates: dict[str, Fate], dead: Collection[str]) -> dict[str, int]:
    """All are worked out before any is paid (R145). Those whom the GM removed count for nothing."""
    counted = [character for character in fight.entrants if not fight.body(character.id).character.removed]
    victors = [character for character in counted if fates[character.id].won]
    losers = [character for character in counted if character.side != fight.winner]
    if not victors or not losers:
        return {}
    all_slain = all(loser.id in dead for loser in losers)
    prize = max(map(worth, losers)) * (10 if all_slain else 5) // 100
    lesson = max(map(worth, victors)) * 5 // 100 if all_slain else 0
    return {victor.id: prize for victor in victors} | {loser.id: lesson for loser in losers}


def aftermath(fight: Fight, killed: Collection[str]) -> dict[str, dict[str, Any]]:
    fates = {character.id: fate_of(fight, character) for character in fight.entrants}
    dead = {id for id, fate in fates.items() if fate.condition == "dead" or (fate.killable and id in killed)}
    gains, changes = power_gains(fight, fates, dead), {}
    for character in fight.entrants:
        sheet, died = character.sheet, character.id in dead
        _, bodies = last_bodies(fight, character)
        severed = list(dict.fromkeys(limb for body in bodies for limb in body.severed))[:MOST_WOUNDS]
        crippled = dict.fromkeys(limb for body in bodies for limb in body.crippled if limb not in severed)
        changes[character.id] = {
            "power_level": gains.get(character.id, 0) + character.awakening,
            "hp_lost": max(0, sheet.skills.max_hp - (0 if died else sum(body.hp for body in bodies))),
            "ki_lost": max(0, sheet.skills.max_ki - sum(body.ki for body in bodies)),
            "crippled": [] if died else list(crippled)[:MOST_WOUNDS],  # R151
            "severed": [] if died else severed,
            "spent": dict(character.spent),
            "awakened": character.awakened,
            "dead": died,
        }
    return changes


def reincarnation_exp(learned: int) -> int:
    """For the techniques that a dead character had learned, Fundamentals not counted (R153)."""
    return EXP_PER_TECHNIQUE * max(0, learned - STARTING_TECHNIQUES)


def successor_gain(power_level: int) -> int:
    """What an existing character gains by being named a retiree's successor (R154)."""
    return power_level // 4
