"""The three things that make up an attack: the technique, the way it is paid for, and any boosts."""

from collections.abc import Sequence

from dragonworld.rules.asks import Ask, Number, Several
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world.actions import (
    NO_TARGET,
    STANDARD,
    Action,
    Bar,
    Payment,
    Situation,
    Variant,
    Variants,
)
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.roll import launch
from dragonworld.rules.dragon_world.moves import Answers, Use, Veto, used_up
from dragonworld.rules.dragon_world.state import ACT, Attack, Category, Fighter

FINISHER = "@finisher"  # the key under which Finishers are counted
FINISHERS_A_BATTLE = 2
FINISHER_THIS_TURN = Bar("Only one Finisher may be used in a turn.", "R100")
FINISHERS_SPENT = Bar("Both of this battle's Finishers have been used.", "R100")
TOO_FEW_TARGETS = Bar("A Multi technique needs two opponents to aim at.", "R98")
ONE = range(1, 2)


def finisher_bar(now: Situation) -> Bar | None:
    if now.uses.get(FINISHER, 0) >= FINISHERS_A_BATTLE:
        return FINISHERS_SPENT
    return FINISHER_THIS_TURN if FINISHER in now.turn.used else None


def count_finisher(now: Situation) -> None:
    now.user.character.count(FINISHER)
    now.turn.used.append(FINISHER)


def several(leads: Sequence[Fighter], among: Sequence[Fighter], least: int, most: int) -> list[Variant]:
    """Ask for several targets, of whom one at least is among the leads."""

    def ask(label: str, targets: Sequence[Fighter], named: int) -> tuple[Ask, ...]:
        choices = tuple([target.choice for target in targets])
        return (Several(name="at", label=label, choices=choices, least=least - named, most=most - named),)

    if len(leads) == len(among):
        return [Variant((), ask("Targets", among, 0))]
    return [
        Variant(
            (("at", (lead.id,)),),
            ask("And", [other for other in among if other is not lead], 1),
            f"{lead.name} and more",
        )
        for lead in leads
    ]


class Offense:
    """A technique that makes an Attack Roll. Its size is its number of firings, or of a Multi's targets."""

    slug: str
    name: str
    label = ""  # of its button, if that is not its name
    mode: str | None = None
    category: Category = ""
    targeting = "single"
    action: Action = STANDARD
    dice: tuple[Pool, ...] = ()
    ki = 0
    hp = 0
    per_battle = 0
    most_times = 1
    when: Veto | None = None
    detail = ""

    basic = False  # can be the turn's free attack (R48)
    maximisable = True
    sudden = True  # can follow a hit on the spot (R46, R109)
    counters = True  # can answer in a Clash
    fatal = False  # its user dies of it (R109)
    perilous = False  # or may

    def prepaid(self, user: Fighter, way: Way) -> bool:
        """Whether it was paid for and counted on an earlier command."""
        return False

    def counted(self, user: Fighter, way: Way) -> bool:
        return self.category == "finisher" and not (way.waives_limits or self.prepaid(user, way))

    def bar(self, now: Situation, way: Way) -> Bar | None:
        if self.per_battle and now.uses.get(self.slug, 0) >= self.per_battle:
            return used_up(self.per_battle)
        if self.targeting == "multi" and len(now.foes) < 2:
            return TOO_FEW_TARGETS
        return finisher_bar(now) if self.category == "finisher" and self.counted(now.user, way) else None

    def sizes(self, now: Situation, way: Way) -> range:
        if self.targeting == "multi":
            return range(2, 3 if way.answers_attack else len(now.foes) + 1)
        return ONE if self.most_times == 1 else range(1, self.most_times + 1)

    def price(self, size: int) -> tuple[int, int]:
        """Its listed Ki and HP."""
        return self.ki, self.hp

    def may_target(self, now: Situation, target: Fighter) -> bool:
        return True

    def aims(self, now: Situation, leads: Sequence[Fighter], most: int) -> Variants:
        """How its targets are chosen, given that one at least must be among the leads."""
        if not leads:
            return now.denied.get("chasing", NO_TARGET)
        if self.targeting == "area":
            return (Variant(),)
        if self.targeting == "multi":
            return several(leads, now.foes, 2, most)
        return now.at_a_foe if leads is now.foes else now.aim_attack(leads)

    def asks(self, now: Situation, way: Way) -> tuple[Ask, ...]:
        return ()

    def times(self, most: int) -> Variant:
        if most == 1:
            return Variant((("times", 1),))
        return Variant((), (Number(name="times", label="Firings", least=1, most=most, default=1),))

    def targets(self, now: Situation, answers: Answers) -> list[Fighter]:
        if self.targeting == "area":
            return [other for other in now.fight.standing if other is not now.user and now.may_attack(other)]
        at = answers["at"]
        return [now.fight.body(at)] if isinstance(at, str) else list(map(now.fight.body, at))

    def plans(self, now: Situation, way: Way, targets: list[Fighter], answers: Answers) -> list[Plan]:
        """One plan for each Attack Roll, before the user's effects have their say."""
        listed_ki, _ = self.price(len(targets) if self.targeting == "multi" else 1)
        attack = Attack(now.user.id, self.slug, self.name, self.category, listed_ki)
        attack.area = self.targeting == "area" and not way.answers_attack
        attack.counter = way.counter
        plan = Plan(now.user, targets, attack, self.dice)
        self.shape(plan, way, answers)
        return [plan]

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        """Give a plan what is particular to this technique."""

    def launched(self, use: Use, way: Way) -> None:
        """What happens to the user once it is rolled."""


class Particular(Offense):
    """One that only some opponents are open to."""

    nobody = NO_TARGET

    def aims(self, now: Situation, leads: Sequence[Fighter], most: int) -> Variants:
        open_to_it = [target for target in leads if self.may_target(now, target)]
        return super().aims(now, open_to_it, most) if open_to_it or not leads else self.nobody


class Way(Payment):
    """How an attack is paid for and sent. This plain one spends an Action and queues the attack."""

    slug: str | None = None  # the technique that a command names, where the attack is made through one
    name = ""
    detail = ""  # on its buttons, in place of the attack's own
    word: str | None = None  # or the word in `with`
    steps: tuple[int, ...] = (ACT,)
    ki = 0
    waives_ki = False
    waives_limits = False
    answers_attack = False  # aimed at whoever made an incoming attack, and named by `using`
    counter = False  # it rolls only damage

    def __init__(self, action: Action, label: str = "") -> None:
        self.action, self.label, self.rank = action, label or action.label, action.rank

    def suits(self, offense: Offense) -> bool:
        return offense.action is self.action

    def bar(self, now: Situation) -> Bar | None:
        return self.action.bar(now)

    def spend(self, now: Situation) -> None:
        self.action.spend(now)

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        return offense.aims(now, now.foes, most)

    def targets(self, now: Situation, offense: Offense, answers: Answers) -> list[Fighter]:
        return offense.targets(now, answers)

    def goes_without_saying(self, now: Situation, answers: Answers) -> str | None:
        """The target, where the other answers settle it."""
        return None

    def shape(self, plan: Plan) -> None: ...

    def send(self, use: Use, plans: list[Plan]) -> None:
        launch(use, plans)


class Boost:
    """A once-a-battle extra that is declared with an attack, by its word in `with`."""

    word: str
    name: str
    ki = 0

    def suits(self, offense: Offense, way: Way) -> bool:
        raise NotImplementedError

    def bar(self, now: Situation) -> Bar | None:
        return Bar(f"{self.name} works only once a battle.") if self.word in now.uses else None

    def shape(self, plan: Plan) -> None:
        raise NotImplementedError
