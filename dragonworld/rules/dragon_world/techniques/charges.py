"""Attacks that are built up over several Actions, one at a time (R142), and the Spirit Bomb."""

from dragonworld.rules.asks import Number
from dragonworld.rules.board import Badge, Term
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.actions import NO_ACTION, STANDARD, Bar, Situation, Variant, Variants
from dragonworld.rules.dragon_world.attacks.offense import Offense, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Answers, Use, Veto
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.techniques.custom import alone
from dragonworld.rules.dragon_world.techniques.define import attack, variation

ONE_CHARGE = Bar("Only one attack can be charged at a time.", "R142 R169")
NOT_CHARGED = Bar("It has to be charged first.", "R121 R139 R141")


class Charge(Effect):
    count: int = 1
    limit: int = 0  # the percent of maximum HP that one hit must exceed to disrupt it; 0 if none can
    began: int = 0  # the turn
    target: str = ""
    ki: int = 0

    def badge(self, owner: Fighter) -> Badge:
        ki = f", {self.ki} Ki" if self.ki else ""
        return Badge(f"Charging {self.name} ×{self.count}{ki}", "good", self.turns)

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None:
        if self.limit and hit.lost * 100 > owner.build.max_hp * self.limit and owner.find(Charge):
            scene.end(owner, self)
            scene.say("status", f"The blow breaks {owner.name}'s {self.name}.", at=owner)

    def someone_left(self, scene: Scene, owner: Fighter, who: Fighter) -> None:
        if self.target and scene.fight.body(self.target) is who:  # R169
            scene.end(owner, self)
            scene.say("status", f"{owner.name}'s {self.name} has lost its target.", at=owner)


def charge_of(user: Fighter, name: str) -> Charge | None:
    charge = user.find(Charge)
    return charge if charge and charge.name == name else None


def charging(name: str) -> Veto:
    return lambda now: None if charge_of(now.user, name) else NOT_CHARGED


def not_charging(name: str) -> Veto:
    return lambda now: ONE_CHARGE if charge_of(now.user, name) else None


def charge_more(use: Use) -> None:
    """Build it up with one more Action."""
    if charge := use.user.find(Charge):
        charge.count += 1
        use.tell(f"builds {charge.name} to {charge.count} charges")


BOMB = "Spirit Bomb"
LEAST_GATHERING = 2
TOO_SMALL = Bar("It needs two Actions of gathering.", "R121")


@attack(
    Kind.SPECIAL,
    "Two or more Standard Actions",
    cost="Any Ki that is given",
    damage="10 an Action, and 1 for every 2 Ki",
    rulings="R56 R121 R159 R169",
)
class SpiritBomb(Offense):
    """Gather it for two Standard Actions or more, each of which also gives +1 to hit. You and your allies may
    give it Ki. Throwing it takes no Action, and nothing can disrupt it or Clash with it. Once a battle."""

    name = BOMB
    label = "Throw the Spirit Bomb"
    action = NO_ACTION

    def __init__(self) -> None:
        self.when = charging(BOMB)

    def bar(self, now: Situation, way: Way) -> Bar | None:
        charge = charge_of(now.user, BOMB)
        return alone(now) if charge and charge.count >= LEAST_GATHERING else TOO_SMALL

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if charge := charge_of(plan.user, BOMB):
            plan.to_hit.append(Term(BOMB, charge.count))
            plan.firings = [(Pool(0, 0, 10 * charge.count + charge.ki // 2),)]

    def launched(self, use: Use, way: Way) -> None:
        use.end_all(use.user, Charge)


@variation(
    "spirit-bomb",
    "charge",
    "Gather a Spirit Bomb",
    STANDARD,
    per_battle=1,
    when=not_charging(BOMB),
    unless=lambda now: ONE_CHARGE if now.user.find(Charge) else alone(now),
)
def raise_hands(use: Use) -> None:
    """Each Action gives it 10 damage and +1 to hit. It can be thrown after two."""
    use.add(use.user, Charge(BOMB))
    use.tell("raises both hands, and a Spirit Bomb begins to form")


variation("spirit-bomb", "charge", "Grow the Spirit Bomb", STANDARD, when=charging(BOMB), unless=alone)(
    charge_more
)

NO_BOMB = Bar("Nobody on your side is gathering a Spirit Bomb.", "R121")
NO_KI = Bar("There is no Ki to give.", "R8")


def bombs(now: Situation) -> list[Fighter]:
    return [one for one in (now.user, *now.allies) if one.effects and charge_of(one, BOMB)]


def gifts(now: Situation) -> Variants:
    if not now.user.ki:
        return NO_KI
    amount = (Number(name="amount", label="Ki", least=1, most=now.user.ki, default=min(10, now.user.ki)),)
    return [
        Variant((), amount) if one is now.user else Variant((("at", one.id),), amount, f"{one.name}'s")
        for one in bombs(now)
    ]


@variation(
    "spirit-bomb",
    "give",
    "Give Ki to the Spirit Bomb",
    NO_ACTION,
    anyone=True,
    when=lambda now: None if bombs(now) else NO_BOMB,
    variants=gifts,
)
def give(use: Use) -> None:
    """Every 2 Ki adds 1 damage."""
    bearer, amount = use.target if "at" in use.answers else use.user, use.answers["amount"]
    if charge := charge_of(bearer, BOMB):
        use.user.ki -= amount
        charge.ki += amount
        use.tell(f"gives {amount} Ki to the Spirit Bomb", bearer)
