"""Ways of attacking that belong to no technique, and the base of those that answer an incoming attack."""

from collections.abc import Sequence

from dragonworld.rules.asks import Choice, Pick
from dragonworld.rules.dragon_world.actions import (
    BONUS,
    FREE_ATTACK,
    NO_ACTION,
    STANDARD,
    TWO_STANDARD,
    Bar,
    Situation,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.offense import Offense, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.moves import Answers, Use
from dragonworld.rules.dragon_world.power import league_over
from dragonworld.rules.dragon_world.state import REACT, Attack, Fight, Fighter

NO_BONUS = Bar("There is no bonus Action: it takes League 2 over twice as many opponents.", "R17")
NO_FRESH_TARGET = Bar("Each bonus Action needs an opponent whom no other has targeted.", "R18")


class FreeAttack(Way):
    word = "free"

    def suits(self, offense: Offense) -> bool:
        return offense.basic


def odds_against(fighter: Fighter) -> int:
    """How many whole times the fighter's side is outnumbered. Copies count as one (R85)."""
    sides = list({other.of: other.side for other in fighter.fight.standing}.values())
    own = sides.count(fighter.side)
    return (len(sides) - own) // own


def bonus_actions(fighter: Fighter) -> int:
    """R17."""
    if len(fighter.fight.fighters) < 3 or (odds := odds_against(fighter)) < 2:
        return 0
    enemies = (other for other in fighter.fight.standing if other.side != fighter.side)
    return odds - 1 if all(league_over(fighter, enemy) >= 2 for enemy in enemies) else 0


class Outnumbered(Way):
    """A bonus Action: attacks only, with the Ki waived (R19)."""

    word = "league"
    waives_ki = True
    quiet = True

    def suits(self, offense: Offense) -> bool:
        return offense.action is STANDARD and offense.mode is None

    def bar(self, now: Situation) -> Bar | None:
        return now.denied.get("bonus") if now.turn.bonus else NO_BONUS

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        fresh = [foe for foe in now.foes if foe.of not in now.turn.bonus_targets]
        return offense.aims(now, fresh, most) if fresh else NO_FRESH_TARGET

    def send(self, use: Use, plans: list[Plan]) -> None:
        use.now.turn.bonus -= 1
        use.now.turn.bonus_targets += [target.of for plan in plans for target in plan.targets]
        super().send(use, plans)


WAYS = (
    Way(STANDARD),
    Way(TWO_STANDARD),
    FreeAttack(FREE_ATTACK),
    Outnumbered(BONUS, "Bonus Action for being outnumbered"),
    Way(NO_ACTION),
)


def attack_label(fight: Fight, attack: Attack) -> str:
    """What matters comes first, since a phone cuts it short."""
    roll = "certain" if attack.d20 is None else "a crit" if attack.critical else f"{attack.roll} to hit"
    return f"{attack.name} ({attack.damage} damage, {roll}) by {fight.body(attack.by).name}"


def which_attack(fight: Fight, numbered: Sequence[tuple[int, Attack]], nothing: Bar) -> Variants:
    """Ask which of these attacks, each with its place in its queue, or name it if there is only one."""
    choices = tuple([Choice(str(number), attack_label(fight, attack)) for number, attack in numbered])
    if len(choices) > 1:
        return (Variant((), (Pick(name="against", label="Against", choices=choices),)),)
    return [Variant((("against", one.value),), detail=f"Against {one.label}. ") for one in choices] or nothing


class Riposte(Way):
    """An attack made in step 3 at whoever made an incoming one."""

    steps = (REACT,)
    answers_attack = True
    nothing: Bar

    def attacks(self, now: Situation) -> list[Attack]:
        return now.user.incoming

    def answers(self, now: Situation, offense: Offense, attack: Attack, attacker: Fighter) -> bool:
        raise NotImplementedError

    def chosen(self, now: Situation, answers: Answers) -> Attack:
        return self.attacks(now)[int(answers["against"]) - 1]

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        numbered = []
        for number, attack in enumerate(self.attacks(now), 1):
            attacker = now.fight.body(attack.by)
            if (
                self.answers(now, offense, attack, attacker)
                and now.may_attack(attacker)
                and offense.may_target(now, attacker)
            ):
                numbered.append((number, attack))
        return which_attack(now.fight, numbered, self.nothing)

    def goes_without_saying(self, now: Situation, answers: Answers) -> str | None:
        attacks = {str(number): attack for number, attack in enumerate(self.attacks(now), 1)}
        attack = attacks.get(str(answers.get("against", 1)))
        return now.fight.body(attack.by).id if attack else None

    def targets(self, now: Situation, offense: Offense, answers: Answers) -> list[Fighter]:
        return [now.fight.body(self.chosen(now, answers).by)]
