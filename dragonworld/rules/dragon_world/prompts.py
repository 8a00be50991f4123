"""What the fighter whose turn it is gets asked: the gate's options, and why other moves are barred."""

from dragonworld.rules.dragon_world.actions import EXTRA, FREE_ATTACK, REACTION, STANDARD, Bar, Situation
from dragonworld.rules.dragon_world.attacks.ways import bonus_actions, odds_against
from dragonworld.rules.dragon_world.gate import offer, open_options, rulings_of, situation
from dragonworld.rules.dragon_world.moves import Move
from dragonworld.rules.dragon_world.state import ACT, REACT, START, Fight, Turn
from dragonworld.rules.dragon_world.turn import END_TURN, RESOLVE, START_TURN, sustains
from dragonworld.rules.moves import Barred, Command, Option, Prompt


def barred_moves(now: Situation, options: list[Option]) -> list[Barred]:
    """This step's moves that cannot be made, each once. Those that rarely apply are left out."""
    barred = []
    listed = {(option.move, option.group) for option in options}
    for payment, moves in now.user.build.menus[now.turn.step]:
        for move in moves if not payment.quiet else ():
            key = (move.slug, payment.label)
            if key not in listed and not (move.when and move.when(now)):
                bar = offer(move, now)
                if isinstance(bar, Bar):
                    listed.add(key)
                    barred.append(
                        Barred(move.slug, move.name, payment.label, bar.reason, rulings_of(bar, move))
                    )
    return barred


def unasked(now: Situation, options: list[Option]) -> Move | None:
    """The move to make for a player who has nothing to decide."""
    user = now.user
    if now.turn.step == START:
        return None if any(upkeep.ki for _, upkeep in sustains(user)) else START_TURN
    if now.turn.step == ACT:
        return None if now.fight.contested else END_TURN
    if user.incoming or now.looming or any(option.group == REACTION.label for option in options):
        return None
    # Bonus Actions are counted as step 5 begins (R17), so a form taken now may earn some.
    forms = {form.id for form in user.character.sheet.forms}
    if (
        any(option.move in forms for option in options)
        and odds_against(user) >= 2
        and not bonus_actions(user)
    ):
        return None
    return RESOLVE


def question(now: Situation) -> str:
    if now.turn.step == START:
        return "Keep up what you are sustaining?"
    if now.turn.step == REACT:
        return "React, or take the attacks as they come." if now.user.incoming else "Anything before you act?"
    standard = f"{now.standard} Standard Action{'s' * (now.standard > 1)}"
    actions = ((STANDARD, standard), (FREE_ATTACK, "the free attack"), (EXTRA, "the Extra Action"))
    left = [name for action, name in actions if not action.bar(now)]
    asked = f"Left this turn: {', '.join(left)}." if left else "Your Actions are spent."
    for effect in now.user.effects:
        if reminder := effect.reminder(now.user):
            asked = f"{reminder} {asked}"
    return asked


def prompt(fight: Fight, turn: Turn, explain: bool) -> Prompt:
    now = situation(fight, turn)
    user, options = now.user, open_options(now)
    automatic = unasked(now, options)
    return Prompt(
        user.id,
        user.entrant,
        fight.turns,
        question(now),
        options,
        barred_moves(now, options) if explain else [],
        Command(user.id, automatic.slug) if automatic else None,
    )
