"""The GM's desk: putting anything in a fight right."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import structs

from dragonworld.rules.asks import Ask, Choice, Number, Pick, Switch, Text
from dragonworld.rules.dragon_world.attacks.offense import FINISHER
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.gear import MOST_POWER
from dragonworld.rules.dragon_world.power import current_power
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.sheet import RANKS, SKILLS
from dragonworld.rules.dragon_world.state import Fight, Fighter
from dragonworld.rules.dragon_world.statuses import (
    BLED,
    LIMB_CHOICES,
    MARKS,
    TIMED,
    WOUNDS,
    mend,
    open_to,
    suffer,
)
from dragonworld.rules.moves import Command, Option, admit

Answers = dict[str, Any]
Edit = Callable[[Scene, Answers], str]  # returns what the log says that the GM does
Asks = Callable[[Fight], tuple[Ask, ...] | None]  # None while there is nothing to do it to

MOST_POINTS = 1_000_000
EDITS: dict[str, tuple[str, Asks, Edit]] = {}


def override(move: str, label: str, asks: Asks) -> Callable[[Edit], Edit]:
    def define(edit: Edit) -> Edit:
        EDITS[move] = label, asks, edit
        return edit

    return define


def pick(name: str, label: str, choices: Iterable[tuple[str, str]]) -> Pick:
    return Pick(name=name, label=label, choices=tuple(Choice(*choice) for choice in choices))


def who(fighters: list[Fighter]) -> Pick:
    return Pick(name="at", label="Fighter", choices=tuple(fighter.choice for fighter in fighters))


def number(name: str, label: str, least: int = -1000, most: int = 1000, help: str = "") -> Number:
    return Number(name=name, label=label, least=least, most=most, default=max(0, least), help=help)


VALUES = {"hp": "HP", "ki": "Ki", "temp-hp": "Temp HP", "power-level": "Base Power Level"}
SET_ASKS = (
    pick("value", "Value", VALUES.items()),
    number("amount", "To", 0, MOST_POWER, "0 HP knocks out, and more than 0 brings back the fallen."),
)


@override("set", "Set a value", lambda fight: (who(fight.listed), *SET_ASKS))
def set_value(scene: Scene, answers: Answers) -> str:
    fighter, value, amount = scene.fight.body(answers["at"]), answers["value"], answers["amount"]
    if value == "power-level":
        fighter.character.power_level = max(1, amount)
        return f"changes {fighter.name}'s Power Level, which now reads {current_power(fighter):,}"
    amount = min(amount, fighter.build.max_hp if value == "hp" else MOST_POINTS)
    setattr(fighter, value.replace("-", "_"), amount)
    if value == "hp" and amount:
        fighter.condition, fighter.character.carried, fighter.character.removed = "fighting", False, False
    elif value == "hp" and fighter.standing:
        scene.fall(fighter)
    return f"sets {fighter.name}'s {VALUES[value]} to {amount:,}"


RANK_ASKS = (pick("skill", "Skill", SKILLS.items()), pick("rank", "Rank", ((r, r.title()) for r in RANKS)))


@override("rank", "Set a skill's rank", lambda fight: (who(fight.listed), *RANK_ASKS))
def set_rank(scene: Scene, answers: Answers) -> str:
    fighter = scene.fight.body(answers["at"])
    character, skill = fighter.character, answers["skill"]
    skills = structs.replace(character.sheet.skills, **{skill: answers["rank"]})
    character.sheet = structs.replace(character.sheet, skills=skills)
    scene.fight.link()
    for body in scene.fight.fighters:
        body.hp = min(body.hp, body.build.max_hp)
    return f"changes {fighter.name}'s rank in {SKILLS[skill]} for this fight"


STATUS_ASKS = (
    pick("status", "Status", ((status, status.title()) for status in (*TIMED, *WOUNDS, *MARKS))),
    Pick(name="limb", label="Limb, for a wound", choices=LIMB_CHOICES),
    Switch(name="remove", label="Remove it instead"),
)


@override("status", "Add or remove a status", lambda fight: (who(fight.listed), *STATUS_ASKS))
def set_status(scene: Scene, answers: Answers) -> str:
    fighter, status, limb = scene.fight.body(answers["at"]), answers["status"], answers["limb"]
    if answers["remove"]:
        if status not in WOUNDS:
            scene.end_all(fighter, MARKS.get(status) or TIMED[status])
        elif wounded := getattr(fighter, status):
            mend(fighter, limb if limb in wounded else wounded[0])
        return f"removes {status.title()} from {fighter.name}"
    if status in MARKS:
        MARKS[status].pile(scene, fighter)
    elif open_to(fighter, status):
        suffer(scene, fighter, status, limb)
    else:
        return f"finds that {fighter.name} cannot take {status.title()} now"
    return f"adds {status.title()} to {fighter.name}"


MODIFIER_ASKS = (
    Text(name="label", label="Name", default="GM's modifier", longest=40),
    number("to_attack", "Attack"),
    number("to_defense", "Defense"),
    number("to_dr", "Damage Reduction", 0),
    number("to_damage", "Damage"),
    number("to_power", "Current Power Level, in percent", -100),
    number("turns", "For how many of their turns", 0, help="0 is the rest of the fight."),
)


@override("modify", "Add a modifier", lambda fight: (who(fight.standing), *MODIFIER_ASKS))
def modify(scene: Scene, answers: Answers) -> str:
    fighter = scene.fight.body(answers["at"])
    amounts = (answers[f"to_{key}"] for key in ("attack", "defense", "dr", "damage", "power"))
    modifier = Modifier(answers["label"] or "GM's modifier", answers["turns"] or None, "gm", *amounts)
    scene.add(fighter, modifier)
    return f"gives {fighter.name} {modifier.badge(fighter).label}"


def removable(fight: Fight) -> Iterator[tuple[str, Fighter, Effect, str]]:
    for fighter in fight.standing:
        for place, effect in enumerate((*fighter.effects, *fighter.upcoming), 1):
            if badge := effect.badge(fighter):
                yield f"{fighter.id}/{place}", fighter, effect, badge.label


def which_effect(fight: Fight) -> tuple[Ask, ...] | None:
    choices = [(key, f"{fighter.name}: {label}") for key, fighter, _, label in removable(fight)]
    return (pick("ending", "Effect", choices),) if choices else None


@override("unmodify", "End a modifier, form or other effect", which_effect)
def unmodify(scene: Scene, answers: Answers) -> str:
    _, fighter, effect, label = next(one for one in removable(scene.fight) if one[0] == answers["ending"])
    scene.end(fighter, effect)
    effect.expired(scene, fighter)
    return f"ends {label} on {fighter.name}"


def which_queued(fight: Fight) -> tuple[Ask, ...] | None:
    choices = [
        (str(attack.id), f"{fight.body(attack.by).name}'s {attack.name} on {fighter.name}")
        for fighter in fight.fighters
        for attack in fighter.incoming
    ]
    return (pick("waiting", "Attack", choices),) if choices else None


@override("cancel", "Cancel a waiting attack", which_queued)
def cancel(scene: Scene, answers: Answers) -> str:
    queued = ((fighter, attack) for fighter in scene.fight.fighters for attack in fighter.incoming)
    fighter, attack = next(one for one in queued if str(one[1].id) == answers["waiting"])
    fighter.incoming.remove(attack)
    scene.settle(attack, None)
    return f"cancels {attack.name} on {fighter.name}"


RESTORABLE = {"actions": "this turn's Actions", "finishers": "Finisher uses", "uses": "all limited uses"}
RESTORE_ASK = pick("restore", "What", ((key, text[0].upper() + text[1:]) for key, text in RESTORABLE.items()))


@override("refresh", "Give back Actions or uses", lambda fight: (who(fight.standing), RESTORE_ASK))
def refresh(scene: Scene, answers: Answers) -> str:
    fighter, what, turn = scene.fight.body(answers["at"]), answers["restore"], scene.fight.turn
    if what == "uses":
        fighter.character.uses.clear()
    elif what == "finishers":
        fighter.character.uses.pop(FINISHER, None)
    elif turn and turn.by == fighter.id:
        turn.standard, turn.extra, turn.reaction, turn.free = 0, False, False, False
        turn.used = [use for use in turn.used if use == BLED]
    return f"gives {fighter.name} back {RESTORABLE[what]}"


@override("remove", "Remove a fighter", lambda fight: (who(fight.standing),))
def remove(scene: Scene, answers: Answers) -> str:
    character = (fighter := scene.fight.body(answers["at"])).character
    character.removed = True
    for body in fighter.bodies:
        scene.leave(body, "fled")
    return f"removes {character.name} from the fight"


def where_to(fight: Fight) -> tuple[Ask, ...]:
    places = len({fighter.of for fighter in fight.listed})
    return who(fight.listed), number("place", "Place in the turn order", 1, places)


@override("reorder", "Move a fighter in the turn order", where_to)
def reorder(scene: Scene, answers: Answers) -> str:
    """A character's bodies move together, and the turn stays with whoever has it (R20)."""
    fight = scene.fight
    moved = fight.body(answers["at"]).character
    others = [fighter for fighter in fight.fighters if fighter.of != moved.id]
    later = list(dict.fromkeys(f.of for f in others if f.condition != "fused"))[answers["place"] - 1 :]
    place = [fighter.of for fighter in others].index(later[0]) if later else len(others)
    others[place:place] = [fighter for fighter in fight.fighters if fighter.of == moved.id]
    fight.fighters = others
    for fighter in others:
        fight.sort_queue(fighter)
    return f"moves {moved.name} to place {answers['place']} in the turn order"


NOWHERE_ASK = Switch(name="nowhere", label="There is no Power Level to teleport to", default=True)


@override("nowhere-to-go", "Allow or forbid escape by teleport", lambda fight: (NOWHERE_ASK,))
def nowhere_to_go(scene: Scene, answers: Answers) -> str:
    scene.fight.nowhere_to_go = answers["nowhere"]
    return f"rules that there is {'nowhere' if answers['nowhere'] else 'somewhere'} to teleport to"


def overrides(fight: Fight) -> list[Option]:
    offered = ((move, label, asks(fight)) for move, (label, asks, _) in EDITS.items() if fight.turn)
    return [Option(move, label, "GM", asks=asks) for move, label, asks in offered if asks is not None]


def overrule(scene: Scene, command: Command) -> None:
    answers = admit(command, overrides(scene.fight))
    _, _, edit = EDITS[command.move]
    at = scene.fight.body(answers["at"]) if "at" in answers else None
    scene.say("gm", f"The GM {edit(scene, answers)}.", at=at)
    scene.events.insert(0, scene.events.pop())  # ahead of what it caused
