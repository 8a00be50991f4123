"""Tries each move out on the fight as the bot may know it, and makes the one that leaves it best off.

So it plays a GM's new form or item as well as the book's. Fusions, holds, the Spirit Bomb and sacrifices pay
only with a partner or over several turns, which no such trial shows, and have modules of their own.
"""

from math import sqrt
from statistics import NormalDist

from dragonworld.rules.asks import Answer, Pick, Several
from dragonworld.rules.dice import Dice
from dragonworld.rules.dragon_world.actions import REACTION, Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.stance import forecast
from dragonworld.rules.dragon_world.bot import bombs, gambits, holds
from dragonworld.rules.dragon_world.bot.attacks import best_attack
from dragonworld.rules.dragon_world.bot.options import Offered, carry_on, offered
from dragonworld.rules.dragon_world.bot.outlook import Judge
from dragonworld.rules.dragon_world.bot.sight import seen
from dragonworld.rules.dragon_world.fleeing import FLEE
from dragonworld.rules.dragon_world.gate import situation
from dragonworld.rules.dragon_world.moves import Deed, Move, Use
from dragonworld.rules.dragon_world.odds.rehearsal import twin
from dragonworld.rules.dragon_world.perks import REROLL
from dragonworld.rules.dragon_world.state import ACT, START
from dragonworld.rules.dragon_world.techniques.charges import SpiritBomb
from dragonworld.rules.dragon_world.techniques.clash import CLASHES_A_BATTLE
from dragonworld.rules.dragon_world.techniques.fusion import FUSIONS
from dragonworld.rules.dragon_world.techniques.grapple import Grapple, Holding
from dragonworld.rules.dragon_world.turn import START_TURN
from dragonworld.rules.moves import Command, Prompt

LUCKS = (0.9, 0.7, 0.5, 0.3, 0.1)  # each stands for a fifth of the ways in which the dice can fall
DEVIATIONS = {luck: NormalDist().inv_cdf(luck) for luck in LUCKS}
UNTRIED = (Grapple.slug, SpiritBomb.slug, *FUSIONS)
WORTH_DOING = 0.5


class Supposed(Dice):
    """Every roll is better than this share of its kind."""

    def __init__(self, luck: float) -> None:
        super().__init__()
        self.luck = luck

    def throw(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        if count == 1:
            return (int(self.luck * sides) + 1,)
        total = count * (sides + 1) / 2 + DEVIATIONS[self.luck] * sqrt(count * (sides * sides - 1) / 12)
        each, over = divmod(round(total), count)
        return (each + 1,) * over + (each,) * (count - over)


def choose(now: Situation, prompt: Prompt) -> Command:
    if len(prompt.options) == 1 and not prompt.options[0].asks:
        return carry_on(prompt)
    mind = Mind(seen(now), prompt)
    if now.turn.step == START:
        return mind.start()
    offers = offered(mind.now, prompt)
    if now.turn.step != ACT:
        if not mind.judge.waiting[now.user.id]:  # with nothing to fend off, deeds can wait for step 5
            offers = [one for one in offers if isinstance(one.move, AttackMove) or one.move is REROLL]
        return mind.best_trial(offers) or carry_on(prompt)
    return mind.step_five(offers) or carry_on(prompt)


class Mind:
    """One decision."""

    def __init__(self, now: Situation, prompt: Prompt) -> None:
        self.now, self.prompt, self.judge = now, prompt, Judge(now)

    def after(self, move: Move, command: Command, dice: Dice, *, braced: bool = False) -> float:
        now = twin(self.now)
        move.perform(Use(now, dice, move.name, command.answers))
        return self.judge.score(situation(now.fight, now.turn), braced=braced)

    def start(self) -> Command:
        """Let go of whatever is no longer worth its upkeep."""
        one, user = Offered(self.prompt.options[0], START_TURN), self.now.user

        def without(*dropped: str) -> float:
            return self.after(one.move, one.command(user.id, drop=dropped), Supposed(0.5))

        hold = user.find(Holding)
        wasted = hold and holds.hold_worth(self.judge, user, self.now.fight.body(hold.target)) < 0
        dropped: tuple[str, ...] = (Grapple.slug,) if wasted else ()
        best = without(*dropped)
        for word in (c.value for ask in one.option.asks if isinstance(ask, Several) for c in ask.choices):
            if word not in UNTRIED and (score := without(*dropped, word)) > best + self.judge.reserve:
                best, dropped = score, (*dropped, word)
        return one.command(user.id, drop=dropped)

    def step_five(self, offers: list[Offered]) -> Command | None:
        judge, now, deeds = self.judge, self.now, [one for one in offers if isinstance(one.move, Deed)]
        if now.turn.last_roll:  # the deeds were weighed before the first attack
            rerolls = [one for one in deeds if one.move is REROLL]
            chosen = self.best_trial(rerolls) or best_attack(judge, now, offers) or self.best_trial(deeds)
        else:
            chosen = gambits.fusion(now, offers) or self.best_trial(deeds) or best_attack(judge, now, offers)
        return chosen or bombs.give_or_throw(judge, now, offers)

    def best_trial(self, offers: list[Offered]) -> Command | None:
        best, most, as_it_is = None, WORTH_DOING, dict[bool, float]()
        for one in offers:
            if (move := one.move) is not FLEE and move.slug not in UNTRIED:
                braced = move.payment.label == REACTION.label
                if braced not in as_it_is:
                    as_it_is[braced] = self.judge.score(self.now, braced=braced)
                bar = as_it_is[braced]
                if isinstance(move, Deed) and move.per_battle:
                    bar += self.judge.reserve / move.per_battle**2
                elif isinstance(move, AttackMove) and move.way.counter:
                    bar += self.judge.reserve / CLASHES_A_BATTLE
                command = one.command(self.prompt.by, **one.aims(self.judge.ranks)[0], **self.against(one))
                if (gain := self.expected(move, command, bar + most, braced) - bar) > most:
                    best, most = command, gain
        return best

    def expected(self, move: Move, command: Command, to_beat: float, braced: bool) -> float:
        """The mean score over the move's dice or, as soon as that is sure to fall short, a bound on it."""
        if self.now.turn.step == ACT:
            score = self.after(move, command, dice := Supposed(0.5))
            if all(roll.purpose == "effect" for roll in dice.rolls):  # amounts gained, whose mean will do
                return score
        total = bound = 0.0
        for tried, luck in enumerate(LUCKS):
            score = self.after(move, command, dice := Supposed(luck), braced=braced)
            bound = (total + score * (len(LUCKS) - tried)) / len(LUCKS)
            if bound <= to_beat or not dice.rolls:
                break
            total += score
        return bound

    def against(self, one: Offered) -> dict[str, Answer]:
        """Of the incoming attacks that a move may answer, the one that would hurt most."""
        user = self.now.user
        for ask in one.option.asks:
            if ask.name == "against" and isinstance(ask, Pick):
                costs = {str(n): cost or 0 for n, (_, cost) in enumerate(forecast(user, user.incoming), 1)}
                return {"against": max([c.value for c in ask.choices], key=lambda n: costs.get(n, 0))}
        return {}
