"""The Utility techniques that change how their user moves, shows or strikes."""

from dragonworld.rules.asks import Number
from dragonworld.rules.board import Badge
from dragonworld.rules.dragon_world.actions import (
    EXTRA,
    NO_ACTION,
    REACTION,
    Bar,
    Situation,
    Upkeep,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.offense import Offense
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.attacks.ways import Riposte
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import EITHER, ONCE_A_TURN, Use
from dragonworld.rules.dragon_world.power import true_power
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.techniques.define import entry, lacks, technique, variation
from dragonworld.rules.dragon_world.techniques.fundamental import ExtraStrike


class Flying(Effect):
    name: str = "Flight"
    copied = True
    outlasts_fall = True

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return 1 if target and not target.find(Flying) else 0

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return self.attack(owner, attacker)

    def upkeep(self) -> Upkeep:
        return Upkeep("flight", 3)


@technique(
    "Flight",
    Kind.UTILITY,
    NO_ACTION,
    ki=3,
    steps=EITHER,
    unless=lacks(Flying, Bar("You are already flying.")),
    cost="3 Ki, and 3 Ki a turn",
    rulings="R27 R74 R160",
)
def flight(use: Use) -> None:
    """+1 Attack and Defense against anyone who is not flying, while you stay in the air."""
    use.add(use.user, Flying())
    use.tell("takes to the air")


entry(
    "Ki Sense",
    Kind.UTILITY,
    NO_ACTION.label,
    "Feel other characters' Power Levels and where they are. From a Base Power Level of 10,000,000 this "
    "reaches between the living Universe and the Afterlife.",
    rulings="R75",
)


def how_much_to_show(now: Situation) -> Variants:
    most = true_power(now.user)
    return (Variant((), (Number(name="amount", label="Power Level", least=1, most=most, default=most),)),)


@technique(
    "Ki Suppression",
    Kind.UTILITY,
    NO_ACTION,
    steps=EITHER,
    per_turn=True,
    needs=("sensing",),
    variants=how_much_to_show,
    requires="ki-sense",
    rulings="R27 R76 R89",
)
def ki_suppression(use: Use) -> None:
    """Show any Power Level up to your true one, or none at all outside a fight. Once a turn in a fight,
    choose the one that Leagues go by."""
    amount = use.answers["amount"]
    use.user.suppressed = amount if amount < true_power(use.user) else None
    use.tell(f"settles at a Power Level of {amount:,}")


PUNISH_MARGIN = 5


class Punish(Riposte):
    slug = "punish"
    name = "Punish"
    ki = 5
    nothing = Bar("It needs an incoming roll 5 or more under your own Defense.", "R40 R81")

    def suits(self, offense: Offense) -> bool:
        return offense.basic or offense.category == "signature"

    def bar(self, now: Situation) -> Bar | None:
        return super().bar(now) or (
            None if any(self.wide(now.user, a) for a in now.user.incoming) else self.nothing
        )

    def wide(self, user: Fighter, attack: Attack) -> bool:
        roll = attack.roll
        if roll is None or attack.critical:
            return False
        return roll <= stance_against(user, attack).unmodified - PUNISH_MARGIN

    def answers(self, now: Situation, offense: Offense, attack: Attack, attacker: Fighter) -> bool:
        return attacker.standing and attacker is not now.user and self.wide(now.user, attack)


entry(
    "Punish",
    Kind.UTILITY,
    REACTION.label,
    "When an incoming roll is 5 or more under your Defense, counted without techniques or forms, answer the "
    "attacker with Physical Strikes, Energy Blasts or a Signature for no Action.",
    Punish(REACTION),
    cost="5 Ki, plus the attack's cost",
    requires="afterimage ki-shield",
    rulings="R40 R81 E22",
)


class PhantomLimbs(ExtraStrike):
    slug = "phantom-limbs"
    name = "Phantom Limbs"
    detail = "2d4+2. One more Physical Strikes, once a turn."
    ki = 10

    def bar(self, now: Situation) -> Bar | None:
        return ONCE_A_TURN if self.slug in now.turn.used else None

    def spend(self, now: Situation) -> None:
        now.turn.used.append(self.slug)


entry(
    "Phantom Limbs",
    Kind.UTILITY,
    NO_ACTION.label,
    "Once a turn, make one more Physical Strikes, on top of your free attack.",
    PhantomLimbs(NO_ACTION),
    cost="10 Ki",
    rulings="R82 E22",
)


class Forged(Effect):
    name: str = "Ki Forge"
    weapon: str = ""
    copied = True

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Ki Forge: {self.weapon.title()}", "good")

    def tags(self) -> tuple[str, ...]:
        return (self.weapon,)

    def upkeep(self) -> Upkeep:
        return Upkeep("ki-forge", 4)


entry(
    "Ki Forge",
    Kind.UTILITY,
    EXTRA.label,
    "Shape a Bashing or a Slashing weapon from Ki, which permits techniques that need one. Another Extra "
    "Action changes its kind.",
    cost="4 Ki, and 4 Ki a turn",
    rulings="R87 R92",
)


def forge_moves(weapon: str) -> None:
    forged = Bar("That weapon is already in hand.", "R87")

    def other_in_hand(now: Situation) -> Bar | None:
        return None if (held := now.user.find(Forged)) and held.weapon != weapon else forged

    name = f"Ki Forge: {weapon.title()}"

    @variation("ki-forge", weapon, name, EXTRA, ki=4, needs=("equipment",), when=lacks(Forged, forged))
    @variation("ki-forge", weapon, name, EXTRA, needs=("equipment",), when=other_in_hand)
    def forge(use: Use) -> None:
        """Permits techniques that need such a weapon, for 4 Ki a turn."""
        if held := use.user.find(Forged):
            held.weapon = weapon  # it keeps its place among the sustains (R160)
        else:
            use.add(use.user, Forged(weapon=weapon))
        use.tell(f"forges a {weapon.title()} weapon out of Ki")


forge_moves("bashing")
forge_moves("slashing")
