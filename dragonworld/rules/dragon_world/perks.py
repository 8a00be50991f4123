"""The six perks of an all-round fighter (R41 to R47)."""

from typing import Literal

from msgspec import structs

from dragonworld.rules.dragon_world.actions import BONUS, FREE_ATTACK, Action, Bar, Situation, Variants
from dragonworld.rules.dragon_world.attacks.offense import Boost, Offense, Way
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.attacks.roll import announce, reroll
from dragonworld.rules.dragon_world.effects import Effect, Modifier, Rider
from dragonworld.rules.dragon_world.moves import EITHER, Deed, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.sheet import PERKS
from dragonworld.rules.dragon_world.state import REACT, Attack, Fighter

NOTHING_TO_REROLL = Bar("The reroll must come straight after an Attack Roll.", "R41")
AFTER_REACTION = Bar("The E perk is declared before the Reaction.", "R42")
NO_OPENING = Bar("The B perk works once a battle, on the turn after one of your attacks has hit.", "R45")


def reroll_last(use: Use) -> None:
    roll_id = use.now.turn.last_roll
    reroll(use, [attack for attack in use.fight.queued() if attack.roll_id == roll_id])
    for target, queue in ((None, use.fight.looming), *((f, f.incoming) for f in use.fight.fighters)):
        for attack in queue:
            if attack.roll_id == roll_id:
                announce(use, attack, target, f"{use.user.name} rerolls {attack.name} at")


def just_rolled(now: Situation) -> Bar | None:
    roll_id = now.turn.last_roll
    waiting = roll_id and "perk-f" not in now.uses and any(a.roll_id == roll_id for a in now.fight.queued())
    return None if waiting else NOTHING_TO_REROLL


REROLL = Deed(
    slug="perk-f",
    name="F perk: reroll",
    does=reroll_last,
    payment=Action("Second chance", rank=FREE_ATTACK.rank),  # below the attacks, so that they stay in place
    steps=EITHER,
    per_battle=1,
    when=just_rolled,
    detail=PERKS["F"],
)


def brace(use: Use) -> None:
    use.add(use.user, Modifier("E perk", 1, "perk", to_defense=4))
    use.tell("reads the attack coming: +4 Defense this turn")


BRACE = Deed(
    slug="perk-e",
    name="E perk: +4 Defense",
    does=brace,
    payment=BONUS,
    group="Before your Reaction",
    steps=(REACT,),
    per_battle=1,
    when=lambda now: AFTER_REACTION if now.turn.reaction else None,
    detail=PERKS["E"],
)


class Grit(Effect):
    name: str = "D perk"

    def hurt(self, scene: Scene, owner: Fighter, lost: int) -> None:
        crossed = owner.below(50) and (owner.whole_hp + lost) * 2 >= owner.build.max_hp
        if crossed and "perk-d" not in owner.character.uses:
            owner.character.count("perk-d")
            scene.add(owner, Modifier(self.name, 1 + owner.acting, "perk", to_attack=2))
            scene.say("status", f"{owner.name} digs deep: +2 to hit until their next turn ends.", at=owner)
            scene.gain_ki(owner, 15, "the D perk")


class CritBonus(Rider, frozen=True):
    name: str = "C perk"
    ki: int = 5
    adds_damage = True

    def extra_damage(self, hp: int, max_hp: int, critical: bool) -> int:
        return 4 if critical else 0

    def landed(self, scene: Scene, hit: Hit) -> None:
        if hit.critical and self.ki:
            scene.gain_ki(hit.attacker, self.ki, "the C perk")
            paid = structs.replace(self, ki=0)
            for other in scene.fight.queued():
                if other.roll_id == hit.attack.roll_id:  # Ki once for each Attack Roll (R44)
                    other.riders = tuple(paid if rider == self else rider for rider in other.riders)


class Precision(Effect):
    name: str = "C perk"

    def empower(self, plan: Plan) -> None:
        if plan.firings and not plan.plain:
            plan.add_rider(CritBonus())


class Opening(Effect):
    name: str = "B perk"
    turns: int | None = 1
    targets: tuple[str, ...] = ()
    tone = None  # a badge would give away their ranks


class Momentum(Effect):
    name: str = "B perk"

    def settled(
        self, scene: Scene, owner: Fighter, attack: Attack, hit: Fighter | Literal[False] | None
    ) -> None:
        if hit and hit.side != owner.side and "perk-b" not in owner.character.uses:
            earlier = (
                id for effect in owner.upcoming if isinstance(effect, Opening) for id in effect.targets
            )
            scene.add_next_turn(owner, Opening(targets=tuple(dict.fromkeys((*earlier, hit.id)))))


class FollowUp(Way):
    word = "perk-b"
    waives_ki = True
    waives_limits = True
    quiet = True

    def suits(self, offense: Offense) -> bool:
        return offense.category == "finisher" and offense.targeting == "single" and offense.sudden

    def bar(self, now: Situation) -> Bar | None:
        return None if self.word not in now.uses and now.user.find(Opening) else NO_OPENING

    def spend(self, now: Situation) -> None:
        now.user.character.count(self.word)

    def aims(self, now: Situation, offense: Offense, most: int) -> Variants:
        opening = now.user.find(Opening) or Opening()
        hit = {now.fight.body(id).id for id in opening.targets}
        return offense.aims(now, [foe for foe in now.foes if foe.id in hit], most)


class Perfection(Boost):
    word = "perk-a"
    name = "Maximum dice (A perk)"

    def suits(self, offense: Offense, way: Way) -> bool:
        return offense.category == "finisher" and offense.maximisable

    def shape(self, plan: Plan) -> None:
        plan.attack.maximised = True


PERK_PARTS: dict[str, tuple[Deed | Effect | Way | Boost, ...]] = {
    "F": (REROLL,),
    "E": (BRACE,),
    "D": (Grit(),),
    "C": (Precision(),),
    "B": (Momentum(), FollowUp(BONUS, "Free Finisher (B perk)")),
    "A": (Perfection(),),
}
