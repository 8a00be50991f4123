"""The Special techniques, but for the fusions and the Spirit Bomb."""

from dragonworld.rules.asks import Pick
from dragonworld.rules.board import Sum, Term
from dragonworld.rules.dice import d10
from dragonworld.rules.dragon_world.actions import (
    EXTRA,
    NO_ACTION,
    REACTION,
    TWO_STANDARD,
    Bar,
    Situation,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.offense import Boost, Offense, Particular, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan, attack_terms
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.attacks.roll import roll_d20
from dragonworld.rules.dragon_world.attacks.ways import which_attack
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Kind, Tier
from dragonworld.rules.dragon_world.effects import Effect, Modifier, Rider
from dragonworld.rules.dragon_world.fleeing import get_away, passengers
from dragonworld.rules.dragon_world.moves import EITHER, Answers, Use
from dragonworld.rules.dragon_world.power import league_over
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fighter, total
from dragonworld.rules.dragon_world.statuses import LIMB_CHOICES, limb_name, mend
from dragonworld.rules.dragon_world.techniques.define import attack, entry, extend, technique, variation


class Seals(Rider, frozen=True):
    def landed(self, scene: Scene, hit: Hit) -> None:
        scene.fall(hit.target, how="is sealed away")  # with the HP that they had (R165)


@attack(Kind.SPECIAL, rulings="R7 R78 R122 R165")
class EvilContainmentWave(Particular):
    """A hit seals an opponent who is under half HP, as if Knocked Out. Hit or miss, you at once lose 40% of
    your maximum HP and 4d10 more, and die if that is all you have. Once a battle."""

    name = "Evil Containment Wave"
    action = TWO_STANDARD
    ki = 50
    per_battle = 1
    perilous = True
    nobody = Bar("It needs an opponent under half HP.", "R122")

    def may_target(self, now: Situation, target: Fighter) -> bool:
        return target.below(50)

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        plan.add_rider(Seals())

    def launched(self, use: Use, way: Way) -> None:
        backlash = use.roll(4 * d10 + use.user.build.max_hp * 40 // 100, "Backlash")
        use.harm(use.user, backlash, "the Wave's backlash", lethal=True)


TRANSMISSION = "instant-transmission"


class Blink(Boost):
    word = TRANSMISSION
    name = "Instant Transmission: +10 to hit"
    ki = 25

    def suits(self, offense: Offense, way: Way) -> bool:
        return not way.counter

    def bar(self, now: Situation) -> Bar | None:
        return super().bar(now) or now.denied.get("sensing")

    def shape(self, plan: Plan) -> None:
        if plan.first:
            plan.to_hit.append(Term("Instant Transmission", 10))


entry(
    "Instant Transmission",
    Kind.SPECIAL,
    NO_ACTION.label,
    "Teleport to any Power Level that you can sense. Once a battle it gives +10 to one Attack Roll, or +5 "
    "Defense for a turn, or an instant escape. It also takes Spirit Control, which a GM judges.",
    Blink(),
    cost="25 Ki",
    requires="ki-sense",
    rulings="R11 R27 R89 R123 R167",
    tiers=(
        Tier("Basic", trips=0, passengers=0, crosses=False, follows_ki=True),
        Tier("Enhanced", trips=2, passengers=1, crosses=False, follows_ki=True, carries=1),
        Tier("Mastered", trips=2, passengers=None, crosses=True, follows_ki=True, carries=2),
    ),
)


@variation(
    TRANSMISSION,
    "defend",
    "Instant Transmission: dodge",
    NO_ACTION,
    ki=25,
    steps=EITHER,
    per_battle=1,
    needs=("sensing",),
)
def blink_aside(use: Use) -> None:
    """Gain 5 Defense until the end of this turn."""
    use.add(use.user, Modifier("Instant Transmission", 1, to_defense=5))
    use.tell("flickers with Instant Transmission: +5 Defense")


NOWHERE_TO_GO = Bar("There is no Power Level to teleport to.", "R123")


def whom_to_take(now: Situation) -> Variants:
    return passengers(now, CATALOGUE[TRANSMISSION].tiers[now.user.character.sheet.tier(TRANSMISSION)].carries)


@variation(
    TRANSMISSION,
    "flee",
    "Instant Transmission: flee",
    NO_ACTION,
    ki=25,
    steps=EITHER,
    per_battle=1,
    needs=("sensing", "fleeing"),
    unless=lambda now: NOWHERE_TO_GO if now.fight.nowhere_to_go else None,
    variants=whom_to_take,
)
def blink_away(use: Use) -> None:
    """Leave the fight at once, defeated, ahead of any waiting attacks."""
    use.tell("vanishes with Instant Transmission")
    get_away(use, use.user, use.answers.get("carrying", ()))


entry(
    "Kai Kai",
    Kind.SPECIAL,
    NO_ACTION.label,
    "Teleport anywhere, in either dimension, once a Quarter. It has no use in a fight.",
    cost="No Ki",
    rulings="R11 R124",
    tiers=(
        Tier("Basic", trips=1, passengers=0, crosses=True),
        Tier("Enhanced", trips=2, passengers=1, crosses=True),
        Tier("Mastered", trips=4, passengers=None, crosses=True),
    ),
)

REGENERATED = "@regenerated"


def a_wounded_limb(now: Situation) -> Variants:
    wounded = (*now.user.crippled, *now.user.severed)
    if not wounded:
        return (Variant(),)
    choices = tuple(choice for choice in LIMB_CHOICES if choice.value in wounded)
    return (Variant((), (Pick(name="limb", label="Limb to mend", choices=choices),)),)


@technique(
    "Regeneration", Kind.SPECIAL, EXTRA, ki=25, steps=EITHER, variants=a_wounded_limb, rulings="R26 R125"
)
def regeneration(use: Use) -> None:
    """Regain 4d10+3 HP, up to your maximum HP over a whole battle, and mend one limb. The others mend when
    the battle is over."""
    user = use.user
    left = max(0, user.build.max_hp - user.character.uses.get(REGENERATED, 0))
    user.character.count(REGENERATED, use.heal(user, min(left, use.roll(4 * d10 + 3, use.name)), use.name))
    if limb := use.answers.get("limb"):
        mend(user, limb)
        use.tell(f"regrows their {limb_name(limb)}")


class Regrowth(Effect):
    def fight_ending(self, scene: Scene, owner: Fighter) -> None:
        owner.crippled = owner.severed = ()


extend("regeneration", Regrowth())


class Siphons(Rider, frozen=True):
    name: str = "Energy Absorption"

    def landed(self, scene: Scene, hit: Hit) -> None:
        drained = scene.drain_ki(hit.target, scene.roll(2 * d10 + 5, self.name), self.name)
        scene.gain_ki(hit.attacker, drained, self.name, overfills=True)


@attack(Kind.SPECIAL, rulings="R10 R126 R156")
class EnergyAbsorption(Offense):
    """A hit deals no damage, but moves 2d10+5 Ki from the target to you, even past your maximum."""

    name = "Energy Absorption"

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        plan.add_rider(Siphons())


NOTHING_TO_ABSORB = Bar("It needs an attack that costs Ki and is neither a crit nor certain to hit.", "R127")


def an_absorbable_attack(now: Situation) -> Variants:
    numbered = [
        (number, one)
        for number, one in enumerate(now.user.incoming, 1)
        if one.listed_ki and one.d20 and not one.critical and not one.forced
    ]
    return which_attack(now.fight, numbered, NOTHING_TO_ABSORB)


@technique(
    "Energy Absorption: Reaction", Kind.SPECIAL, REACTION, variants=an_absorbable_attack, rulings="R127 R171"
)
def absorb(use: Use) -> None:
    """Make an Attack Roll against an incoming attack that costs Ki. Beat its roll, and it vanishes and you
    gain its cost. Otherwise it hits for certain."""
    user = use.user
    incoming = user.incoming[int(use.answers["against"]) - 1]
    attacker = use.fight.body(incoming.by)
    terms = (roll_d20(use), *attack_terms(user, attacker, league_over(user, attacker)))
    roll = Sum("Attack Roll", total(terms), terms)
    absorbed = roll.total > (incoming.roll or 0)
    deed = "absorbs" if absorbed else "fails to absorb"
    text = f"{user.name} {deed} {attacker.name}'s {incoming.name}: {roll.total} against {incoming.roll}."
    use.say("move", text, user, attacker, sums=(roll,))
    if absorbed:
        user.incoming.remove(incoming)
        use.settle(incoming, False)
        use.gain_ki(user, incoming.listed_ki, incoming.name)
    else:
        incoming.forced = True
