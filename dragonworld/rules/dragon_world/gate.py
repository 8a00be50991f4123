"""The one gate. A command is carried out only if one of the buttons that its move offers would send it."""

from typing import Any

from dragonworld.rules.asks import Answer, read_answers
from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world.actions import Bar, Situation
from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.moves import Answers, Move, Offer, Use
from dragonworld.rules.dragon_world.state import ACT, REACT, START, Fight, Turn
from dragonworld.rules.dragon_world.turn import END_TURN, START_TURN
from dragonworld.rules.errors import Invalid, Refused
from dragonworld.rules.moves import Command, Option

DEFAULTS: dict[str, Answer] = {"against": 1, "times": 1}
REQUIRED = {"at": "It needs a target.", "amount": "It needs an amount."}
WRONG_STEP = {
    START: Bar("The turn has not been started.", "R25"),
    REACT: Bar("That comes in step 5, once the incoming attacks are resolved.", "R26"),
    ACT: Bar("The moment for that has passed this turn.", "R26"),
}
ALREADY_STARTED = Bar("The turn has already been started.")
DECIDED = Bar("The other side is gone, so nothing is left but to end the turn.", "R32 R163")


def situation(fight: Fight, turn: Turn) -> Situation:
    return Situation(fight.body(turn.by), turn)


def offer(move: Move, now: Situation) -> Offer:
    step = now.turn.step
    if step not in move.steps:
        return ALREADY_STARTED if move is START_TURN else WRONG_STEP[step]
    if step == ACT and move is not END_TURN and not now.fight.contested:
        return DECIDED
    return (move.when and move.when(now)) or move.payment.bar(now) or move.offer(now)


def open_options(now: Situation) -> list[Option]:
    """What `offer` gives for every move, found without asking those that are ruled out together."""
    if now.turn.step == ACT and not now.fight.contested:
        return list(END_TURN.buttons[0])
    options: list[Option] = []
    for payment, moves in now.user.build.menus[now.turn.step]:
        if not payment.bar(now):
            for move in moves:
                if move.when is None or not move.when(now):
                    offered = move.offer(now)
                    if not isinstance(offered, Bar):
                        options += offered
    return options


def rulings_of(bar: Bar, move: Move) -> tuple[str, ...]:
    entry = CATALOGUE.get(move.slug)
    return tuple(bar.rulings.split()) or (entry.rulings if entry else ())


def words(answer: Answer) -> tuple[str, ...]:
    return answer if isinstance(answer, tuple) else (str(answer),)


def tidy(command: Command) -> dict[str, Any]:
    answers: dict[str, Any] = {}
    for name, answer in command.answers.items():
        answer = tuple(answer) if isinstance(answer, list) else answer  # as JSON gives it back
        if answer != ():
            answers[name] = words(answer) if name == "with" else answer
    return answers


def named_moves(now: Situation, slug: str, answers: Answers) -> list[Move]:
    """The moves that a command could mean. The first is the one to give a refusal."""
    moves = now.user.build.named(slug, answers)
    return sorted(moves, key=lambda move: bool(move.when and move.when(now))) if len(moves) > 1 else moves


def unknown(now: Situation, slug: str, answers: Answers) -> Refused:
    entry, moves = CATALOGUE.get(slug), now.user.build.moves.get(slug)
    rulings = entry.rulings if entry else ()
    if moves and (not entry or not entry.slots or slug in now.user.character.sheet.techniques):
        asked = [str(word) for key in ("mode", "using", "with") for word in words(answers.get(key, ()))]
        how = f"with {' and '.join(asked)[:80]}" if asked else "without saying how"
        return Refused(f"{entry.name if entry else moves[0].name} cannot be used {how}.", *rulings)
    if entry and slug in now.user.character.sheet.techniques:
        return Refused(f"{entry.name} is not something that is done in a fight.", *rulings)
    return Refused(f"{now.user.name} does not have {entry.name if entry else repr(slug[:60])}.")


def fill(option: Option, answers: Answers, ordered_targets: bool) -> dict[str, Any] | None:
    """All of a command's answers if this button would send it, None if it is for another, or `Invalid`."""
    asked = dict(answers)
    for name, fixed in option.given:
        said = words(asked.pop(name, DEFAULTS.get(name, ())))
        if not isinstance(fixed, tuple):
            if said != (str(fixed),):
                return None
            continue
        rest = [word for word in said if word not in fixed]
        if len(rest) != len(said) - len(fixed) or (ordered_targets and name == "at" and said[0] != fixed[0]):
            return None
        if rest:
            asked[name] = tuple(rest)
    for ask in option.asks:
        if ask.name in DEFAULTS:
            asked.setdefault(ask.name, DEFAULTS[ask.name])
        elif ask.name in REQUIRED and ask.name not in asked and ask.default != ():
            raise Invalid(REQUIRED[ask.name])
    return option.command("", read_answers(option.asks, asked) if asked or option.asks else {}).answers


def admit(now: Situation, command: Command) -> tuple[Move, Answers]:
    """The move that a command makes and its answers, defaults filled in. Otherwise `Refused`."""
    answers = tidy(command)
    moves = named_moves(now, command.move, answers)
    if not moves:
        raise unknown(now, command.move, answers)
    move = moves[0]
    offered = offer(move, now)
    if not isinstance(offered, Bar):
        fault = ""
        for name, truth in move.needless(now, answers).items():
            if name in answers and words(answers[name]) == (str(truth),):
                del answers[name]
        for option in offered:
            try:
                if (filled := fill(option, answers, move.ordered_targets)) is not None:
                    return move, filled
            except Invalid as error:
                fault = error.reason
        offered = move.objection(now, answers) or Bar(fault or mismatch(offered[0], answers))
    raise Refused(offered.reason, *rulings_of(offered, move))


def mismatch(option: Option, answers: Answers) -> str:
    given = dict(option.given)
    if "at" in given:
        return "That is not a target that it can have now." if "at" in answers else REQUIRED["at"]
    return "It cannot answer that attack." if "against" in given else "It cannot be used in that way now."


def play(fight: Fight, turn: Turn, command: Command, dice: Dice) -> Use:
    now = situation(fight, turn)
    if command.by != turn.by:
        raise Refused(f"It is {now.user.name}'s turn.", "R20")
    move, answers = admit(now, command)
    use, last_roll = Use(now, dice, move.name, answers), turn.last_roll
    move.perform(use)
    if turn.last_roll == last_roll:
        turn.last_roll = 0
    return use
