"""Clash: meeting an attack with one of the same kind."""

from dragonworld.rules.board import Sum
from dragonworld.rules.dragon_world.actions import STANDARD, Bar, Situation
from dragonworld.rules.dragon_world.attacks.offense import Offense
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import land
from dragonworld.rules.dragon_world.attacks.roll import roll_plan
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.attacks.ways import Riposte
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.moves import ONCE_A_TURN, Use, used_up
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.techniques.define import entry

CLASHES_A_BATTLE = 2


def overpower(attack: Attack) -> None:
    """An attack that has won its Clash hits for certain, and no technique lessens it (R55, R56)."""
    attack.forced = attack.clashed = True


class Clash(Riposte):
    slug = "clash"
    name = "Clash"
    detail = "The higher damage lands, and nothing lessens it."
    ki = 10
    counter = True
    nothing = Bar("A Clash meets an incoming attack with one of the same kind.", "R54")

    def suits(self, offense: Offense) -> bool:
        return bool(offense.category) and offense.counters and offense.mode is None

    def bar(self, now: Situation) -> Bar | None:
        if not now.user.incoming and not now.fight.looming:
            return self.nothing
        if now.uses.get(self.slug, 0) >= CLASHES_A_BATTLE:
            return used_up(CLASHES_A_BATTLE)
        return ONCE_A_TURN if self.slug in now.turn.used else super().bar(now)

    def spend(self, now: Situation) -> None:
        super().spend(now)
        now.turn.used.append(self.slug)
        now.user.character.count(self.slug)

    def attacks(self, now: Situation) -> list[Attack]:
        return now.user.incoming + now.looming if now.fight.looming else now.user.incoming

    def answers(self, now: Situation, offense: Offense, attack: Attack, attacker: Fighter) -> bool:
        return attack.category == offense.category

    def shape(self, plan: Plan) -> None:
        plan.d20s, plan.attack.clashed = 0, True

    def send(self, use: Use, plans: list[Plan]) -> None:
        user, [plan], attack = use.user, plans, self.chosen(use.now, use.answers)
        [attacker], [counter] = plan.targets, roll_plan(use, plan)
        if attack in use.fight.looming:  # they become its target (R141)
            use.fight.looming.remove(attack)
            use.queue(attack, user)
        mine, theirs = counter.damage, attack.damage
        if mine == theirs:
            verdict = "They cancel out!"
        else:
            verdict = f"{user.name} {'breaks through' if mine > theirs else 'is overpowered'}!"
        meeting = f"{user.name}'s {counter.name} Clashes with {attacker.name}'s {attack.name}"
        sums = (Sum("Damage", mine, counter.damage_terms),)
        use.say("attack", f"{meeting}: {mine} against {theirs}. {verdict}", user, attacker, sums=sums)
        if mine < theirs:
            overpower(attack)
            return
        user.incoming.remove(attack)
        use.settle(attack, False)
        if mine > theirs and attacker.standing:
            land(use, counter, attacker, stance_against(attacker, counter))


entry(
    "Clash",
    Kind.FUNDAMENTAL,
    "A Standard Action, in step 3",
    "Twice a battle and once a turn, meet an incoming attack with one of the same kind and compare damage. "
    "Win, and the attacker takes yours at once. Tie, and both vanish. Lose, and theirs hits you for "
    "certain. No technique lessens either.",
    Clash(STANDARD, "Clash (a Standard Action)"),
    cost="10 Ki, plus the counter's cost",
    rulings="R54 R55 R56 R158 R170 E8",
)
