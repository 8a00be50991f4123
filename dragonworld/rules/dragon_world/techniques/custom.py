"""What the Main Effects and Status options do, for players' techniques and Special ones alike."""

from dragonworld.rules.asks import Ask, Choice, Pick
from dragonworld.rules.board import Term
from dragonworld.rules.dice import d12
from dragonworld.rules.dragon_world.actions import Bar, Situation
from dragonworld.rules.dragon_world.attacks.offense import Offense, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.attacks.roll import announce, reroll
from dragonworld.rules.dragon_world.custom import Custom, lowest_face
from dragonworld.rules.dragon_world.effects import Rider
from dragonworld.rules.dragon_world.moves import Answers, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.statuses import LIMB_CHOICES, WOUNDS, Chance, Marks

STATUS_OF = {
    "crippling": "crippled",
    "severing": "severed",
    "bleeding": "bleed",
    "stunning": "stunned",
    "paralyzing": "paralyzed",
}
WHICH_LIMB = Pick(name="limb", label="Limb", choices=LIMB_CHOICES)
SAME_TARGET = Choice("same-target", "Try the same target again")
NO_REDIRECT = Choice("none", "Let it go")
HOMING_BONUS = 2
HOMING_KI = 5  # flat, so Intelligence does not lessen it (R5)
CANNOT_DIE = Bar("Only someone who can die can make a sacrifice.", "R109 R162")
HAS_COPIES = Bar("It cannot be used while there are copies of you.", "R109 R121")


def alone(now: Situation) -> Bar | None:
    return HAS_COPIES if now.user.character.split and len(now.user.bodies) > 1 else None


class Draining(Rider, frozen=True):
    name: str = "Draining"
    dice: int = 1

    def landed(self, scene: Scene, hit: Hit) -> None:
        scene.drain_ki(hit.target, scene.roll(self.dice * d12 + 4, self.name), self.name)


class Homing(Rider, frozen=True):
    """A standing order, so that nobody waits (R107)."""

    name: str = "Homing"
    order: str = SAME_TARGET.value

    def quarry(self, attacker: Fighter, target: Fighter) -> Fighter | None:
        """Whom it would go for after missing this target, if it can be redirected at all."""
        if self.order != SAME_TARGET.value:
            target = attacker.fight.body(self.order)
        return target if attacker.standing and target.standing and attacker.ki >= HOMING_KI else None

    def retry(self, scene: Scene, attack: Attack, target: Fighter) -> Fighter | None:
        attacker = scene.fight.body(attack.by)
        if not (quarry := self.quarry(attacker, target)):
            return None
        attacker.ki -= HOMING_KI
        for other in (attack, *scene.fight.queued()):
            if other.roll_id == attack.roll_id:  # one redirect for each use
                other.riders = tuple(rider for rider in other.riders if not isinstance(rider, Homing))
        attack.roll_id = scene.fight.new_id()
        attack.modifiers += (Term(self.name, HOMING_BONUS),)
        reroll(scene, [attack])
        announce(
            scene, attack, quarry, f"{attacker.name} pays {HOMING_KI} Ki, and {attack.name} curves toward"
        )
        return quarry


class Crafted(Offense):
    """A Signature or Finisher, made of a core, a targeting, a Main Effect and a Status option."""

    def __init__(self, design: Custom) -> None:
        self.design, self.slug, self.name = design, design.id, design.name or design.id
        self.category = "finisher" if design.finisher else "signature"
        self.targeting, self.main, self.status = design.targeting, design.main, STATUS_OF.get(design.status)
        self.dice, self.ki, self.hp = design.dice, design.ki(), design.hp
        self.chance = design.chance
        self.detail = f"{design.damage_text}. {design.effects_text}.".removesuffix(". None.")
        self.maximisable = self.main != "overwhelming"  # R47
        self.fatal = self.perilous = self.main == "sacrificing"
        if self.fatal:
            self.sudden = self.counters = False

    def bar(self, now: Situation, way: Way) -> Bar | None:
        if self.main in ("bashing", "slashing"):
            if not now.user.has_tag(self.main):
                return Bar(f"It needs a {self.main.title()} weapon.", "R162")
            if "equipment" in now.denied:
                return now.denied["equipment"]
        elif self.fatal:
            if now.user.has_tag("immortal") or now.user.character.sheet.afterlife:
                return CANNOT_DIE
            if bar := alone(now):
                return bar
        return super().bar(now, way)

    def price(self, size: int) -> tuple[int, int]:
        return self.design.ki(size) if size > 2 else self.ki, self.hp

    def asks(self, now: Situation, way: Way) -> tuple[Ask, ...]:
        if way.counter:
            return ()
        asks: tuple[Ask, ...] = (WHICH_LIMB,) if self.status in WOUNDS else ()
        if self.main == "homing":
            choices = (SAME_TARGET, NO_REDIRECT, *[foe.choice for foe in now.foes])
            asks += (Pick(name="redirect", label=f"If it misses ({HOMING_KI} Ki)", choices=choices),)
        return asks

    def shape(self, plan: Plan, way: Way, answers: Answers) -> None:
        if way.counter:  # a Clash's winner brings no Main Effect or Status (R158)
            return
        match self.main:
            case "bashing" | "slashing":
                plan.add_rider(Marks(mark=self.main))
            case "draining":
                plan.add_rider(Draining(dice=1 + self.design.finisher))
            case "piercing":
                plan.attack.piercing = True
            case "homing" if answers["redirect"] != NO_REDIRECT.value:
                plan.add_rider(Homing(order=answers["redirect"]))
            case "overwhelming":
                plan.attack.only_league_dr = True
            case "sacrificing":
                plan.own_damage += (Term("All HP", plan.user.hp), Term("All Ki", plan.user.ki))
        if self.status:
            plan.add_rider(self.status_chance(self.status, answers))

    def status_chance(self, status: str, answers: Answers) -> Chance:
        return Chance(status=status, needs=lowest_face(self.chance), limb=answers.get("limb", ""))

    def launched(self, use: Use, way: Way) -> None:
        if self.fatal:
            use.user.ki = 0
            use.harm(use.user, use.user.hp, "the sacrifice", lethal=True)
