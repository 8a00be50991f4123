"""What every fighter can do. Clash and Grapple have modules of their own."""

from dragonworld.rules.board import Badge, Term
from dragonworld.rules.dice import Pool, d4, d6, d10
from dragonworld.rules.dragon_world.actions import EXTRA, REACTION, Action, Bar, Situation, Variant, Variants
from dragonworld.rules.dragon_world.attacks.offense import Offense, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import after_hits, resolve
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.attacks.ways import which_attack
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.fleeing import Fleeing
from dragonworld.rules.dragon_world.moves import EITHER, Use
from dragonworld.rules.dragon_world.state import REACT, Attack, Fighter
from dragonworld.rules.dragon_world.statuses import Bashed, Bleed, Slashed, cure
from dragonworld.rules.dragon_world.techniques.define import an_ally, attack, entry, technique


@attack(Kind.FUNDAMENTAL, rulings="R48")
class PhysicalStrikes(Offense):
    """Fists and feet, for no Ki. The turn's free attack is this or Energy Blasts."""

    name = "Physical Strikes"
    category = "physical-strikes"
    basic = True
    dice = (2 * d4 + 2,)


@attack(Kind.FUNDAMENTAL, rulings="R48")
class EnergyBlasts(Offense):
    """Plain bolts of Ki. As the turn's free attack they still cost their Ki."""

    name = "Energy Blasts"
    category = "energy-blasts"
    basic = True
    dice = (2 * d6 + 2,)
    ki = 5


@technique("Power Up", Kind.FUNDAMENTAL, EXTRA, steps=EITHER, per_battle=3, rulings="R10 R26 R49")
def power_up(use: Use) -> None:
    """Gain 4d6 Ki and 20% of your maximum, even past that maximum. Three times a battle."""
    gain = use.roll(4 * d6 + use.user.build.max_ki // 5, use.name)
    use.gain_ki(use.user, gain, use.name, overfills=True)


class Charged(Effect):
    name: str = "Charge Attack"
    turns: int | None = 1

    def empower(self, plan: Plan) -> None:
        plan.add_outside_dice(self.name, 1)


@technique("Charge Attack", Kind.FUNDAMENTAL, EXTRA, ki=10, rulings="R28 R37 R50")
def charge_attack(use: Use) -> None:
    """One more damage die on each of your attacks for the rest of this turn."""
    use.add(use.user, Charged())
    use.tell("floods their attacks with Ki: one more damage die this turn")


class Rushing(Effect):
    turns: int | None = 1
    dice: int = 1

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"{self.name}: +{self.dice}d4 to hit", "good", self.turns)

    def empower(self, plan: Plan) -> None:
        plan.bonus_dice.append((self.name, self.dice * d4))


def close_in(use: Use, dice: int) -> None:
    use.add(use.user, Rushing(use.name, dice=dice))
    use.tell(f"closes in with {use.name}: +{dice}d4 to hit this turn")


@technique("Rush", Kind.FUNDAMENTAL, EXTRA, ki=10, rulings="R28 R51")
def rush(use: Use) -> None:
    """+1d4 to hit, rolled afresh for each attack, for the rest of this turn."""
    close_in(use, 1)


def dodge(use: Use, dice: Pool, turns: int = 1) -> None:
    bonus = use.roll(dice, use.name)
    use.add(use.user, Modifier(use.name, turns, to_defense=bonus))
    use.tell(f"slips aside with {use.name}: +{bonus} Defense")


@technique("Rapid Movement", Kind.FUNDAMENTAL, REACTION, ki=10, rulings="R21 R51 E20")
def rapid_movement(use: Use) -> None:
    """Gain 1d4 Defense until the end of this turn."""
    dodge(use, d4)


def shield(use: Use, dice: Pool) -> None:
    use.gain_temp_hp(use.user, use.roll(dice, use.name), use.name)


@technique("Guard", Kind.FUNDAMENTAL, REACTION, ki=10, rulings="R21 R30 R51")
def guard(use: Use) -> None:
    """Gain 2d6+3 Temp HP until the end of this turn."""
    shield(use, 2 * d6 + 3)


WRONG_HP = Bar("It works only from 25% to 75% of maximum HP.", "R52")


def winded(now: Situation) -> Bar | None:
    share, maximum = now.user.whole_hp * 100, now.user.build.max_hp
    return None if 25 * maximum <= share <= 75 * maximum else WRONG_HP


@technique(
    "Second Wind",
    Kind.FUNDAMENTAL,
    EXTRA,
    ki=10,
    steps=EITHER,
    per_battle=1,
    unless=winded,
    rulings="R26 R52",
)
def second_wind(use: Use) -> None:
    """Regain 3d6+2 HP, shed Bashing and Slashing, and end Bleed on a d10 of 6 or more. Once a battle, and
    only from 25% to 75% HP."""
    user = use.user
    use.heal(user, use.roll(3 * d6 + 2, use.name), use.name)
    cure(use, user, Bashed, Slashed)
    if user.find(Bleed):
        if use.roll(d10, "Ending Bleed (needs 6)", "status") >= 6:
            cure(use, user, Bleed)
        else:
            use.tell("is still bleeding")


class ExtraStrike(Way):
    """One more Physical Strikes, made through another technique."""

    def suits(self, offense: Offense) -> bool:
        return offense.category == "physical-strikes"


class Pursuit(ExtraStrike):
    slug = "pursuit"
    name = "Pursuit"
    detail = "2d4+2, at +2 to hit. Any hit stops their escape."
    steps = (REACT,)
    ki = 10
    nobody = Bar("No opponent is fleeing.", "R53")

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        runners = [enemy for enemy in now.enemies if enemy.find(Fleeing)]
        return now.aim_attack(list(filter(now.may_attack, runners))) if runners else self.nobody

    def shape(self, plan: Plan) -> None:
        plan.to_hit.append(Term(self.name, 2))


entry(
    "Pursuit",
    Kind.FUNDAMENTAL,
    REACTION.label,
    "Chase a fleeing opponent with one more Physical Strikes, at +2 to hit. Any hit stops their escape.",
    Pursuit(Action(REACTION.label, rank=REACTION.rank, reaction=True)),
    cost="10 Ki",
    rulings="R53 R116 R143 E22",
)


class Feinted(Effect):
    name: str = "Feint: one more Action"
    turns: int | None = 1

    def replaces(self, other: Effect) -> bool:
        return False  # several Feints add (R57)

    def restrict(self, now: Situation) -> None:
        now.standard += 1


EXTRA_AND_STANDARD = Action("Extra Action and a Standard Action", rank=5, standard=1, extra=True)


@technique("Feint", Kind.FUNDAMENTAL, EXTRA_AND_STANDARD, team=True, variants=an_ally, rulings="R57 R62")
def feint(use: Use) -> None:
    """Give up a Standard Action so that an ally has one more on their next turn."""
    use.add_next_turn(use.target, Feinted())
    use.tell(f"feints, opening one more Action for {use.target.name}", use.target)


NOTHING_TO_INTERCEPT = Bar("No ally faces an attack that can be intercepted, and an Area cannot.", "R60")


def allies_attacks(now: Situation) -> Variants:
    variants = []
    for ally in now.allies:
        if ally.incoming:
            numbered = [(number, one) for number, one in enumerate(ally.incoming, 1) if not one.area]
            numbered = [(number, one) for number, one in numbered if now.fight.body(one.by) is not now.user]
            which = which_attack(now.fight, numbered, NOTHING_TO_INTERCEPT)
            if not isinstance(which, Bar):
                [one] = which
                variants.append(Variant((("at", ally.id), *one.given), one.asks, ally.name, one.detail))
    return variants or NOTHING_TO_INTERCEPT


def take_the_blow(use: Use, taken: Attack) -> None:
    resolve(use, taken, use.user, stance_against(use.user, taken))
    after_hits(use, use.user)


@technique("Intercept", Kind.FUNDAMENTAL, EXTRA, team=True, variants=allies_attacks, rulings="R60 R62 R141")
def intercept(use: Use) -> None:
    """After your own incoming attacks, take one that waits for an ally, unless it is an Area. It is resolved
    against you at once."""
    taken = use.target.incoming.pop(int(use.answers["against"]) - 1)
    use.tell(f"steps between {use.target.name} and {taken.name}", use.target)
    take_the_blow(use, taken)


@technique("Ki Transfer", Kind.FUNDAMENTAL, EXTRA, ki=25, team=True, variants=an_ally, rulings="R61 R62")
def ki_transfer(use: Use) -> None:
    """An ally gains 25 Ki, whatever it cost you."""
    use.gain_ki(use.target, 25, f"{use.user.name}'s Ki Transfer")
