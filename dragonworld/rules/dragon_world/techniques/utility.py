"""The Utility techniques that work on their user."""

from typing import Literal

from dragonworld.rules.asks import Number
from dragonworld.rules.board import Badge
from dragonworld.rules.dragon_world.actions import (
    EXTRA,
    NO_ACTION,
    REACTION,
    TWO_STANDARD,
    Bar,
    Situation,
    Upkeep,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.offense import Offense
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.stance import stance_against
from dragonworld.rules.dragon_world.attacks.ways import Riposte
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.moves import EITHER, ONCE_A_TURN, Use
from dragonworld.rules.dragon_world.power import true_power
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.techniques.define import entry, lacks, technique, variation
from dragonworld.rules.dragon_world.techniques.fundamental import ExtraStrike, close_in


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
    """While you stay in the air, gain 1 Attack and 1 Defense against anyone who is not flying."""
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
    variants=how_much_to_show,
    requires="ki-sense",
    rulings="R27 R76",
)
def ki_suppression(use: Use) -> None:
    """Show any Power Level up to your true one, or none at all outside a fight. Once a turn in a fight,
    choose the one that Leagues go by."""
    amount = use.answers["amount"]
    use.user.suppressed = amount if amount < true_power(use.user) else None
    use.tell(f"settles at a Power Level of {amount:,}")


class SureHit(Effect):
    name: str = "The next attack cannot miss"
    turns: int | None = 1

    def empower(self, plan: Plan) -> None:
        if plan.first:
            plan.d20s = 0

    def declared(self, scene: Scene, owner: Fighter, targets: list[Fighter]) -> None:
        scene.end(owner, self)


OVERREACHED = Bar("An attack missed under Predator's Eye, which costs this turn's Reaction.", "R77")


class FlatFooted(Effect):
    name: str = "No Reaction"
    turns: int | None = 1
    tone = "bad"

    def restrict(self, now: Situation) -> None:
        now.deny(OVERREACHED, "reaction")


class Stalking(Effect):
    """Watches how the attacks of one turn come out."""

    turn: int = 0
    hit: bool = False
    missed: bool = False
    tone = None

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        if attack.turn == self.turn:
            self.hit |= bool(hit)
            self.missed |= hit is False

    def turn_started(self, scene: Scene, owner: Fighter) -> None:
        scene.end(owner, self)
        if self.missed:
            scene.add(owner, FlatFooted())
            scene.say(
                "status", f"{owner.name} overreached with Predator's Eye, and has no Reaction.", at=owner
            )
        elif self.hit:
            scene.add(owner, SureHit())
            scene.say("status", f"{owner.name}'s eye was true: their first attack cannot miss.", at=owner)


@technique("Predator's Eye", Kind.UTILITY, EXTRA, ki=25, per_battle=1, rulings="R28 R77 R78 R167")
def predators_eye(use: Use) -> None:
    """Once a battle, your Attack Rolls for the rest of this turn gain a fresh 2d4. If all of the turn's
    attacks hit, your first one next turn hits without a roll. If any misses, you have no Reaction next
    turn."""
    close_in(use, 2)
    use.add(use.user, Stalking(turn=use.fight.turns))


class Unleashed(Effect):
    name: str = "Unleash"
    level: int = 2

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Unleash: +{self.level} dice, −{self.level} Attack", "good")

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return -self.level

    def empower(self, plan: Plan) -> None:
        plan.add_outside_dice(self.name, self.level)

    def upkeep(self) -> Upkeep:
        return Upkeep("unleash", 15, EXTRA)

    def sustained(self, scene: Scene, owner: Fighter) -> None:
        self.level = min(4, self.level + 1)


@technique(
    "Unleash", Kind.UTILITY, EXTRA, ki=25, per_battle=1, cost="25 Ki, and 15 Ki a turn", rulings="R79 R119"
)
def unleash(use: Use) -> None:
    """Once a battle, your attacks roll two more damage dice at −2 to hit. Each turn that you keep it up with
    your Extra Action, both grow by one, up to four."""
    use.add(use.user, Unleashed())
    use.tell("stops holding back: two more damage dice, at −2 to hit")


@technique("Dragon Rush", Kind.UTILITY, EXTRA, ki=15, rulings="R28 R80 E1")
def dragon_rush(use: Use) -> None:
    """Each of your Attack Rolls for the rest of this turn gains a fresh 2d4."""
    close_in(use, 2)


@technique("Dragon Burst Rush", Kind.UTILITY, EXTRA, ki=25, requires="dragon-rush", rulings="R28 R80 E1")
def dragon_burst_rush(use: Use) -> None:
    """Each of your Attack Rolls for the rest of this turn gains a fresh 4d4."""
    close_in(use, 4)


PUNISH_MARGIN = 5


class Punish(Riposte):
    slug = "punish"
    name = "Punish"
    ki = 5
    nothing = Bar("It needs an incoming roll 5 or more under your own Defense.", "R40 R81")

    def suits(self, offense: Offense) -> bool:
        return offense.category in ("physical-strikes", "energy-blasts", "signature")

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


class Restraint(Effect):
    """Gives Gather's Ki back once no attack of that turn can hit any more (R86)."""

    turn: int = 0
    tone = None

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        if attack.turn == self.turn and hit:
            scene.end(owner, self)
        else:
            self.turn_ended(scene, owner)

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        if not any(attack.turn == self.turn for attack in scene.fight.queued()):
            scene.end(owner, self)
            scene.gain_ki(owner, 15, "Gather")


class Gathered(Modifier):
    def empower(self, plan: Plan) -> None:
        super().empower(plan)
        plan.crit_range += 1

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        restraint = Restraint(turn=scene.fight.turns)
        scene.add(owner, restraint)
        restraint.turn_ended(scene, owner)


@technique("Gather", Kind.UTILITY, TWO_STANDARD, rulings="R15 R48 R86 R170")
def gather(use: Use) -> None:
    """Next turn your attacks have +4 to hit, +4 damage and a crit range one wider. If none of them hits, you
    gain 15 Ki."""
    use.add_next_turn(use.user, Gathered(use.name, 1, to_attack=4, to_damage=4))
    use.tell("goes still and Gathers for the next turn")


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
