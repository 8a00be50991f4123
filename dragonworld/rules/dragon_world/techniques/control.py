"""The Utility techniques that work on opponents."""

from dragonworld.rules.board import Badge
from dragonworld.rules.dragon_world.actions import BONUS, EXTRA, STANDARD, Bar, Situation, Variants, aim
from dragonworld.rules.dragon_world.attacks.offense import Offense
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.catalogue import Kind, slug_of
from dragonworld.rules.dragon_world.custom import lowest_face
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.equipment import Disarmed
from dragonworld.rules.dragon_world.moves import Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fighter
from dragonworld.rules.dragon_world.statuses import Chance, locked
from dragonworld.rules.dragon_world.techniques.define import extend, technique
from dragonworld.rules.dragon_world.techniques.fundamental import ExtraStrike


def an_enemy(now: Situation) -> Variants:
    return aim(now.enemies)


def flare(use: Use, chance: int) -> list[Fighter]:
    """Returns those whom it Stuns."""
    use.tell(f"fills the sky with {use.name}")
    slug, stun = slug_of(use.name), Chance(status="stunned", needs=lowest_face(chance))
    exposed = [enemy for enemy in use.now.enemies if not locked(use.user, slug, enemy)]
    return [enemy for enemy in exposed if stun.attempt(use, use.user, slug, enemy)]


@technique("Solar Flare", Kind.UTILITY, EXTRA, ki=15, rulings="R88 R102 R115")
def solar_flare(use: Use) -> None:
    """Each opponent has a 60% chance of being Stunned. It Stuns each of them only once a battle."""
    flare(use, 60)


DAZZLED = Bar("It needs Ki Sense, which the flare has dazzled.", "R89")


class Dazzled(Effect):
    name: str = "Cannot sense Ki"
    turns: int | None = 1
    tone = "bad"

    def restrict(self, now: Situation) -> None:
        now.deny(DAZZLED, "sensing")


@technique(
    "Solar Flare x100",
    Kind.UTILITY,
    STANDARD,
    ki=25,
    per_battle=1,
    requires="solar-flare",
    rulings="R89 R115",
)
def solar_flare_x100(use: Use) -> None:
    """Each opponent has an 80% chance of being Stunned. Those who are cannot sense Ki until their next turn
    ends. Once a battle."""
    for enemy in flare(use, 80):
        use.add(enemy, Dazzled())


ALREADY_SEIZED = Bar("It has already Paralyzed every opponent.", "R90")


def not_yet_seized(now: Situation) -> Variants:
    return aim(
        [enemy for enemy in now.enemies if not locked(now.user, "psychokinesis", enemy)], ALREADY_SEIZED
    )


@technique(
    "Psychokinesis",
    Kind.UTILITY,
    STANDARD,
    ki=15,
    per_turn=True,
    variants=not_yet_seized,
    rulings="R90 R102 R118",
)
def psychokinesis(use: Use) -> None:
    """An opponent has a 40% chance of being Paralyzed for their next turn. If they are not, they have −2 to
    hit on it. Once a turn."""
    target = use.target
    use.tell(f"grips {target.name} with Psychokinesis", target)
    if not Chance(status="paralyzed", needs=lowest_face(40)).attempt(use, use.user, "psychokinesis", target):
        use.add_next_turn(target, Modifier(use.name, 1, to_attack=-2))


class Scorned(Effect):
    """The strikes that a taunter is owed."""

    turns: int | None = 1
    by: str = ""
    strikes: int = 2

    def replaces(self, other: Effect) -> bool:
        return isinstance(other, Scorned) and other.by == self.by

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Free strikes on {owner.fight.body(self.by).name}: {self.strikes}", "good", self.turns)


class Taunted(Effect):
    turns: int | None = 1
    by: str = ""
    obeyed: bool = False
    strayed: bool = False

    def replaces(self, other: Effect) -> bool:
        return isinstance(other, Taunted) and other.by == self.by

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"Taunted by {owner.fight.body(self.by).name}", "bad", self.turns)

    def declared(self, scene: Scene, owner: Fighter, targets: list[Fighter]) -> None:
        taunter = scene.fight.body(self.by)
        self.obeyed |= any(target.of == taunter.of for target in targets)
        self.strayed |= bool(targets)

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        taunter = scene.fight.body(self.by)
        if self.strayed and not self.obeyed and taunter.standing:
            scene.add_next_turn(taunter, Scorned(by=owner.id))
            scene.say(
                "status", f"{owner.name} ignored the Taunt, and owes {taunter.name} two strikes.", at=owner
            )


@technique("Taunt", Kind.UTILITY, EXTRA, ki=10, team=True, variants=an_enemy, rulings="R62 R91 E10")
def taunt(use: Use) -> None:
    """If an opponent attacks others but not you on their next turn, you get two Physical Strikes on them on
    yours, for no Action."""
    use.add_next_turn(use.target, Taunted(by=use.user.id))
    use.tell(f"taunts {use.target.name}", use.target)


class OwedStrike(ExtraStrike):
    word = "taunt"
    quiet = True
    none_owed = Bar("No strike is owed for an ignored Taunt.", "R91")

    def debts(self, user: Fighter) -> dict[str, Scorned]:
        return {user.fight.body(debt.by).id: debt for debt in user.effects if isinstance(debt, Scorned)}

    def bar(self, now: Situation) -> Bar | None:
        return None if now.user.find(Scorned) else self.none_owed

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        debts = self.debts(now.user)
        return now.aim_attack([foe for foe in now.foes if foe.id in debts])

    def send(self, use: Use, plans: list[Plan]) -> None:
        debt = self.debts(use.user)[use.target.id]
        debt.strikes -= 1
        if not debt.strikes:
            use.end(use.user, debt)
        super().send(use, plans)


extend("taunt", OwedStrike(BONUS, "Owed for an ignored Taunt"))


@technique("Telekinesis", Kind.UTILITY, EXTRA, ki=10, mystic=True, variants=an_enemy, rulings="R92 R162 E11")
def telekinesis(use: Use) -> None:
    """On their next turn, an opponent cannot use weapons, techniques that need one, or consumables."""
    use.add_next_turn(use.target, Disarmed(use.name))
    use.tell(f"pins {use.target.name}'s weapons and items with Telekinesis", use.target)
