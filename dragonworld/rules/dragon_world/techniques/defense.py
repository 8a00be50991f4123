"""The Defense techniques."""

from dragonworld.rules.board import Badge
from dragonworld.rules.dice import Pool, d4, d6, d8, d12
from dragonworld.rules.dragon_world.actions import EXTRA, REACTION, Bar, Situation, Upkeep, Variants, aim
from dragonworld.rules.dragon_world.attacks.plan import Plan
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.attacks.stance import after_dr
from dragonworld.rules.dragon_world.catalogue import Kind, slug_of
from dragonworld.rules.dragon_world.effects import Effect, Modifier
from dragonworld.rules.dragon_world.moves import EITHER, Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Attack, Fighter
from dragonworld.rules.dragon_world.techniques.define import has, lacks, technique, variation
from dragonworld.rules.dragon_world.techniques.fundamental import dodge, shield


@technique("Ki Shield", Kind.DEFENSE, REACTION, ki=15, rulings="R30 R63")
def ki_shield(use: Use) -> None:
    """Gain 4d6+6 Temp HP until the end of this turn."""
    shield(use, 4 * d6 + 6)


@technique("Ki Barrier", Kind.DEFENSE, REACTION, ki=25, requires="ki-shield", rulings="R30 R63")
def ki_barrier(use: Use) -> None:
    """Gain 4d12+12 Temp HP until the end of this turn."""
    shield(use, 4 * d12 + 12)


class Warded(Effect):
    name: str = "Aura Barrier"
    copied = True
    wards_statuses = True

    def upkeep(self) -> Upkeep:
        return Upkeep("aura-barrier", 15)


@technique(
    "Aura Barrier",
    Kind.DEFENSE,
    EXTRA,
    ki=25,
    steps=EITHER,
    unless=lacks(Warded, Bar("It is already up.")),
    cost="25 Ki, and 15 Ki a turn",
    requires="ki-shield",
    rulings="R26 R64 E14",
)
def aura_barrier(use: Use) -> None:
    """While you keep it up, no Status can be inflicted on you. Damage and Main Effects still get through."""
    use.add(use.user, Warded())
    use.tell("wraps themselves in an Aura Barrier")


@technique("Afterimage", Kind.DEFENSE, REACTION, ki=15, rulings="R65")
def afterimage(use: Use) -> None:
    """Gain 2d4 Defense until the end of this turn."""
    dodge(use, 2 * d4)


@technique("Multi-Afterimage", Kind.DEFENSE, REACTION, ki=25, requires="afterimage", rulings="R65")
def multi_afterimage(use: Use) -> None:
    """Gain 4d4 Defense until the end of this turn."""
    dodge(use, 4 * d4)


def attackers(user: Fighter) -> list[Fighter]:
    bodies = (user.fight.body(attack.by) for attack in user.incoming)
    return list({body.id: body for body in bodies if body is not user}.values())


def an_attacker(now: Situation) -> Variants:
    return aim(attackers(now.user))


def blast_back(use: Use, dice: Pool, targets: list[Fighter], penalty: int) -> None:
    force = use.roll(dice, use.name)
    use.add(use.user, Modifier(use.name, 1, to_dr=force))
    use.tell(f"erupts with {use.name}: {force} DR this turn")
    for target in targets:
        use.harm(target, force, use.name, use.user, slug_of(use.name))
        use.add_next_turn(target, Modifier(f"Reeling from {use.name}", 1, to_attack=penalty))


@technique("Kiai", Kind.DEFENSE, REACTION, ki=15, variants=an_attacker, rulings="R39 R66")
def kiai(use: Use) -> None:
    """Roll 3d6. One of your attackers loses that much HP at once and has −2 to hit on their next turn, and
    you have that much DR this turn."""
    blast_back(use, 3 * d6, [use.target], -2)


class Hardened(Effect):
    name: str = "Iron Body"
    turns: int | None = 1
    softens_crits = True


@technique("Iron Body", Kind.DEFENSE, REACTION, ki=20, per_battle=1, rulings="R44 R67 R170")
def iron_body(use: Use) -> None:
    """This turn's crits against you land as ordinary hits. Once a battle."""
    use.add(use.user, Hardened())
    use.tell("hardens like iron: crits land as ordinary hits this turn")


@technique("Explosive Wave", Kind.DEFENSE, REACTION, ki=25, rulings="R39 R68")
def explosive_wave(use: Use) -> None:
    """Roll 2d8. Each of your attackers loses that much HP at once and has −3 to hit on their next turn, and
    you have that much DR this turn."""
    blast_back(use, 2 * d8, attackers(use.user), -3)


@technique("Wild Sense", Kind.DEFENSE, REACTION, ki=25, per_battle=1, requires="afterimage", rulings="R69")
def wild_sense(use: Use) -> None:
    """Gain 3d4 Defense for this turn and the next, when your Reaction is free again. Once a battle."""
    dodge(use, 3 * d4, turns=2)


REPEL_MARGIN = 5


class Repelling(Effect):
    name: str = "Repel"
    turns: int | None = 1
    rolls: tuple[tuple[int, int], ...] = ()  # each attack's id, and the DR against it

    def reduction(self, owner: Fighter, attack: Attack | None) -> int:
        return dict(self.rolls).get(attack.id, 0) if attack else 0

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None:
        """It gives back only what it really stopped (R71, R171)."""
        roll, stance = hit.attack.roll, hit.stance
        if roll is not None and roll <= stance.unmodified + REPEL_MARGIN:
            own = sum(term.value for term in stance.dr_terms if term.label == self.name)
            stopped = after_dr(hit.attack, hit.raw, stance.dr - own) - hit.past_dr
            scene.harm(hit.attacker, stopped, f"their own {hit.attack.name}, repelled", owner, "repel")


class RepelReady(Effect):
    name: str = "Repel's second turn"
    turns: int | None = 1


def bat_aside(use: Use) -> None:
    rolls = tuple((one.id, use.roll(3 * d8 + 2, f"DR against {one.name}")) for one in use.user.incoming)
    use.add(use.user, Repelling(rolls=rolls))
    use.tell(f"sets to Repel each attack, with DR {', '.join(str(dr) for _, dr in rolls)}")


UNDER_WAY = Bar("Repel is under way.")


@technique(
    "Repel",
    Kind.DEFENSE,
    REACTION,
    ki=25,
    per_battle=1,
    when=lacks(RepelReady, UNDER_WAY),
    rulings="R40 R70 R71 R171",
)
def repel(use: Use) -> None:
    """Roll 3d8+2 DR against each incoming attack. What it stops of a hit that beat your own Defense by 5 or
    less goes back to the attacker. Next turn your Reaction may do the same for no Ki. Once a battle."""
    bat_aside(use)
    use.add_next_turn(use.user, RepelReady())


@variation("repel", None, "Repel again", REACTION, when=has(RepelReady, UNDER_WAY))
def repel_again(use: Use) -> None:
    """Repel's second turn: 3d8+2 DR against each incoming attack, for no Ki."""
    bat_aside(use)


LAST_STAND_MARGIN = 40
SPENT = Bar("A Last Stand leaves one Standard Action and the free attack.", "R73")


class LastStand(Effect):
    name: str = "Last Stand"
    turns: int | None = 1
    spent: int | None = None  # Standard Actions, when it took effect

    def badge(self, owner: Fighter) -> Badge:
        return Badge("Braced for a Last Stand" if self.spent is None else self.name, "plain", self.turns)

    def holds_on(self, owner: Fighter, damage: int) -> bool:
        return damage < owner.hp + LAST_STAND_MARGIN

    def struck(self, scene: Scene, owner: Fighter, hit: Hit) -> None:
        if hit.held_on and self.spent is None and scene.fight.turn:
            self.spent = scene.fight.turn.standard
            scene.say("status", f"{owner.name} refuses to fall, and makes a Last Stand on 1 HP!", at=owner)

    def restrict(self, now: Situation) -> None:
        if self.spent is not None:
            now.most_standard = self.spent + 1 - now.turn.standard
            now.deny(SPENT, "extra", "bonus", "fleeing")

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return 0 if self.spent is None else 4

    def empower(self, plan: Plan) -> None:
        plan.attack.unstoppable |= self.spent is not None

    def turn_ended(self, scene: Scene, owner: Fighter) -> None:
        if self.spent is not None:
            scene.knock_out(owner, "has nothing left, and collapses")

    def fight_ending(self, scene: Scene, owner: Fighter) -> None:
        self.turn_ended(scene, owner)


@technique("Last Stand", Kind.DEFENSE, REACTION, ki=15, rulings="R72 R73 R164 E9")
def last_stand(use: Use) -> None:
    """If a hit this turn would knock you out by less than 40, you stay up on 1 HP with one Standard Action
    and your free attack, at +4 to hit and through all DR and Temp HP. You fall when the turn ends."""
    use.add(use.user, LastStand())
    use.tell("braces for a Last Stand")
