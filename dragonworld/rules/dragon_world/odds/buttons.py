"""The figures on each button."""

from functools import cached_property

from dragonworld.rules.asks import Answer, Pick, Several
from dragonworld.rules.board import Figure
from dragonworld.rules.dragon_world.actions import REACTION, Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.offense import Way
from dragonworld.rules.dragon_world.attacks.ways import FreeAttack
from dragonworld.rules.dragon_world.gate import named_moves, situation
from dragonworld.rules.dragon_world.moves import Answers, Move, by_default
from dragonworld.rules.dragon_world.odds import reactions
from dragonworld.rules.dragon_world.odds.attacks import Forecaster, Prospect
from dragonworld.rules.dragon_world.odds.reactions import Effort, Outlook, Trial
from dragonworld.rules.dragon_world.state import ACT, REACT, Fight
from dragonworld.rules.dragon_world.statuses import adjective
from dragonworld.rules.dragon_world.techniques.clash import Clash
from dragonworld.rules.dragon_world.turn import RESOLVE
from dragonworld.rules.moves import Option, Prompt
from dragonworld.rules.spread import OutOfReach

Figures = tuple[Figure, ...]


def chance(label: str, value: float, exact: bool, at: str = "") -> Figure:
    """Without the last bits, which a sum of chances can leave on either side of 0 or 1."""
    return Figure(label, int(value * 1e12 + 0.5) / 1e12, True, exact, at)


def attack_figures(prospect: Prospect) -> Figures:
    exact, at, damage = prospect.exact, prospect.target, prospect.damage
    hit, knock_out = chance("hit", prospect.hit, exact, at), chance("KO", prospect.knock_out, exact, at)
    if damage is None:
        return (hit, knock_out) if knock_out.value else (hit,)
    crit, amount = chance("crit", prospect.crit, exact, at), Figure("damage", damage, False, exact, at)
    if not prospect.status:
        return hit, crit, amount, knock_out
    status = chance(adjective(prospect.status).title(), prospect.status_chance, exact, at)
    return hit, crit, status, amount, knock_out


def answers_to(option: Option) -> tuple[Answers, ...]:
    """The button's answers as they come, and then with each other target that it offers."""
    if not option.asks:
        return (dict(option.given),)
    aims: list[dict[str, Answer]] = [{}]
    for ask in option.asks:
        if ask.name == "at" and isinstance(ask, Pick):
            aims = [{"at": choice.value} for choice in ask.choices]
        elif ask.name == "at" and isinstance(ask, Several) and ask.least:
            aims += [{"at": (*ask.default[:-1], choice.value)} for choice in ask.choices[ask.least :]]
    return tuple([by_default(option, aim) for aim in aims])


class Buttons:
    def __init__(self, now: Situation) -> None:
        self.now, self.forecaster = now, Forecaster(now)
        self.threatened = now.turn.step == REACT and bool(now.user.incoming)
        self.basics: dict[str, Figures] = {}
        self.effort = Effort()

    @cached_property
    def unanswered(self) -> Outlook:
        return reactions.unanswered(self.now, self.effort)

    def figures(self, option: Option) -> Figures:
        now, aims = self.now, answers_to(option)
        move = named_moves(now, option.move, aims[0])[0]
        if not isinstance(move, AttackMove):
            return self.deed(move, aims[0]) if self.threatened else ()
        if isinstance(move.way, Clash):
            wins, outlook = reactions.clash(now, move, move.way, aims[0], self.effort)
            return chance("to win", wins, True), *self.defending(outlook)
        if self.threatened:
            paid = reactions.after_paying(now, move, aims[0], self.effort)
            return self.attack(move, aims) + self.defending(paid)
        if not (move.offense.basic and type(move.way) in (Way, FreeAttack)):
            return self.attack(move, aims)
        if move.slug not in self.basics:  # a free attack does just what it does for an Action
            self.basics[move.slug] = self.attack(move, aims)
        return self.basics[move.slug]

    def attack(self, move: AttackMove, aims: tuple[Answers, ...]) -> Figures:
        seen: set[str] = set()
        shown: Figures = ()
        for answers in aims:
            for prospect in self.forecaster.prospects(move, answers):
                if prospect.target not in seen:
                    seen.add(prospect.target)
                    shown += attack_figures(prospect)
        return shown

    def deed(self, move: Move, answers: Answers) -> Figures:
        if move is RESOLVE:
            return self.defending(self.unanswered)
        trial = Trial(self.now, move, answers, self.effort)
        if move.payment.label == REACTION.label:
            return self.defending(trial.outlook())
        # Other moves of step 3, such as a form or the E perk, have odds if they change the outcome.
        user = trial.lowest.user
        if trial.pools or not user.standing or user.hp != self.now.user.hp:
            return ()
        outlook = trial.outlook()
        return self.defending(outlook) if abs(outlook.hp - self.unanswered.hp) > 1e-9 else ()

    def defending(self, outlook: Outlook) -> Figures:
        lost = max(0.0, round(self.now.user.hp - outlook.hp, 9))
        standing = chance("standing", outlook.standing, outlook.exact)
        return Figure("HP lost", lost, False, outlook.exact), standing


def figures(fight: Fight, prompt: Prompt) -> dict[str, Figures]:
    """By the option's key. An option's questions count as answered by default, but for its target."""
    if fight.turn is None or fight.turn.step not in (REACT, ACT):
        return {}
    buttons = Buttons(now := situation(fight, fight.turn))
    build, shown = now.user.build, {}
    # Doing nothing goes first, so that it is the last to lose its figures for want of effort.
    for option in (
        sorted(prompt.options, key=lambda one: not one.flow) if buttons.threatened else prompt.options
    ):
        if buttons.threatened or type(build.moves[option.move][0]) is AttackMove:
            buttons.effort.on_button = 0
            try:
                if worked_out := buttons.figures(option):
                    shown[option.key] = worked_out
            except OutOfReach, OverflowError:  # a League can be too large for a float
                continue
    return shown
