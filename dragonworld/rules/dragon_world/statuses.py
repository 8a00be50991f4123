"""The five Statuses, the marks that weapons leave, and how they are inflicted."""

from typing import ClassVar

from msgspec import structs

from dragonworld.rules.asks import Choice
from dragonworld.rules.board import Badge
from dragonworld.rules.dice import d8, d10
from dragonworld.rules.dragon_world.actions import NO_ACTION, Bar, Situation
from dragonworld.rules.dragon_world.attacks.resolve import Hit
from dragonworld.rules.dragon_world.effects import Effect, Rider
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.sheet import LIMBS, MOST_WOUNDS, Limb
from dragonworld.rules.dragon_world.state import Fighter

MOST_STACKS = 4
BLEEDING = 2 * d8 + 1
BLED = "@bled"  # marks a turn in which Bleed has ticked
NO_CHASING = Bar("A Stunned fighter cannot attack someone who is fleeing.", "R116")
PARALYZED = Bar("A Paralyzed fighter has no Actions or Reaction this turn.", "R118")


class Affliction(Effect):
    """What copies get, and what a merge or a fusion keeps the worst of (R84, R85, R129)."""

    tone = "bad"
    copied = True
    reported = True

    def take_hold(self, scene: Scene, fighter: Fighter) -> None:
        """Afflict a fighter for their next `turns` turns, unless they already have it worse (R117)."""
        turns = self.turns or 0
        for effect in fighter.effects:
            if type(effect) is type(self):
                effect.turns = max(effect.turns or 0, turns + fighter.acting)
                return
        for effect in fighter.upcoming:
            if type(effect) is type(self):
                turns = max(turns, effect.turns or 0)
        scene.add_next_turn(fighter, structs.replace(self, turns=turns))


class Bleed(Affliction):
    name: str = "Bleed"
    turns: int | None = 3

    def turn_started(self, scene: Scene, owner: Fighter) -> None:
        turn = scene.fight.turn
        if turn and BLED not in turn.used:  # never two ticks in a turn (R114)
            turn.used.append(BLED)
            scene.harm(owner, scene.roll(BLEEDING, self.name, "bleed"), self.name)

    def hits_resolved(self, scene: Scene, owner: Fighter) -> None:
        self.turn_started(scene, owner)  # the first tick (E4)


class Stunned(Affliction):
    name: str = "Stunned"
    turns: int | None = 2

    def restrict(self, now: Situation) -> None:
        now.standard -= 1
        now.deny(NO_CHASING, "chasing")


class Paralyzed(Affliction):
    name: str = "Paralyzed"
    turns: int | None = 1

    def restrict(self, now: Situation) -> None:
        now.deny(PARALYZED, "standard", "extra", "reaction", "bonus")
        if not now.fight.house.paralysis_leaves_free_attack:
            now.deny(PARALYZED, "free")

    def hits_resolved(self, scene: Scene, owner: Fighter) -> None:
        """Where it starts at once, it ends what the next step 1 would otherwise have ended (R119)."""
        for effect in tuple(owner.effects):
            if (upkeep := effect.upkeep()) and upkeep.action is not NO_ACTION:
                scene.end(owner, effect)


class Stacks(Affliction):
    """Marks that pile up until something cures them."""

    stacks: int = 1
    outlasts_fall = True
    reported = False
    most: ClassVar[int] = MOST_STACKS

    def badge(self, owner: Fighter) -> Badge:
        return Badge(f"{self.name} ×{self.stacks}", "bad")

    def take_hold(self, scene: Scene, fighter: Fighter) -> None:
        held = fighter.find(type(self))
        scene.add(fighter, structs.replace(self, stacks=max(self.stacks, held.stacks if held else 0)))

    @classmethod
    def pile(cls, scene: Scene, fighter: Fighter) -> None:
        held = fighter.find(cls)
        marks = cls(stacks=min(cls.most, held.stacks + 1 if held else 1))
        scene.add(fighter, marks)
        scene.say("status", f"{fighter.name} now has {marks.name} ×{marks.stacks}.", at=fighter)


class Bashed(Stacks):
    name: str = "Bashing"

    def defense(self, owner: Fighter, attacker: Fighter | None) -> int:
        return -self.stacks

    def power(self) -> int:
        return -5 * self.stacks


class Slashed(Stacks):
    name: str = "Slashing"

    def attack(self, owner: Fighter, target: Fighter | None) -> int:
        return -self.stacks


class Corrupted(Stacks):
    """The book only says what cures it, so it is a counter for the GM (E17)."""

    name: str = "Corruption"
    most = 999


MARKS: dict[str, type[Stacks]] = {"bashing": Bashed, "slashing": Slashed, "corruption": Corrupted}
TIMED: dict[str, type[Affliction]] = {"bleed": Bleed, "stunned": Stunned, "paralyzed": Paralyzed}
WOUNDS = ("crippled", "severed")


def cure(scene: Scene, fighter: Fighter, *kinds: type[Effect]) -> None:
    if cured := scene.end_all(fighter, *kinds):
        scene.say("status", f"{fighter.name} is rid of {' and '.join(e.name for e in cured)}.", at=fighter)


def adjective(status: str) -> str:
    return "bleeding" if status == "bleed" else status.title()


def limb_name(limb: str) -> str:
    return limb.replace("-", " ")


LIMB_CHOICES = tuple([Choice(limb, limb_name(limb).capitalize()) for limb in LIMBS])


def limbs_of(fighter: Fighter) -> tuple[Limb, ...]:
    return LIMBS if fighter.has_tag("tail") else LIMBS[:-1]


def open_limbs(fighter: Fighter, wound: str) -> list[Limb]:
    """The limbs that can take this wound. Severing may replace Crippled (R111)."""
    same = fighter.severed if wound == "severed" else fighter.crippled
    if len(same) >= MOST_WOUNDS:
        return []
    return [limb for limb in limbs_of(fighter) if limb not in same and limb not in fighter.severed]


def mend(fighter: Fighter, limb: str) -> None:
    fighter.crippled = tuple(other for other in fighter.crippled if other != limb)
    fighter.severed = tuple(other for other in fighter.severed if other != limb)


def suffer(scene: Scene, fighter: Fighter, status: str, limb: str = "") -> None:
    """Give a fighter a Status that they are `open_to`. A limb that is not legal falls back (R168)."""
    if status in WOUNDS:
        limbs = open_limbs(fighter, status)
        wounded = next((other for other in limbs if other == limb), limbs[0])
        mend(fighter, wounded)
        setattr(fighter, status, (*getattr(fighter, status), wounded))
        scene.say("status", f"{fighter.name}'s {limb_name(wounded)} is {adjective(status)}!", at=fighter)
        return
    affliction = TIMED[status]()
    if fighter.acting and (status == "bleed" or scene.fight.house.statuses_start_at_once):
        scene.end_all(fighter, type(affliction))
        scene.add(fighter, affliction)
    else:
        affliction.take_hold(scene, fighter)  # R115
    scene.say("status", f"{fighter.name} is {adjective(status)}!", at=fighter)


def open_to(fighter: Fighter, status: str) -> bool:
    """A wound outlasts the fight, so it can come with the blow that knocks out."""
    if status in WOUNDS:
        return fighter.condition != "dead" and bool(open_limbs(fighter, status))
    return fighter.standing


def immune(fighter: Fighter) -> bool:
    return any(effect.wards_statuses for effect in fighter.effects)


def _locks(user: Fighter, technique: str, target: Fighter) -> list[tuple[str, str, str]]:
    return [(by, technique, at) for by in user.character.entrants for at in target.character.entrants]


def locked(user: Fighter, technique: str, target: Fighter) -> bool:
    """Whether this technique has already landed its Status on this target (R102)."""
    locks = user.fight.locks
    return bool(locks) and any(lock in locks for lock in _locks(user, technique, target))


class Chance(Rider, frozen=True):
    """A Status that a d10 may inflict."""

    status: str = ""
    needs: int = 10
    limb: str = ""
    irresistible: bool = False

    def resisted(self, target: Fighter) -> bool:
        return not self.irresistible and immune(target)

    def possible(self, user: Fighter, technique: str, target: Fighter) -> bool:
        """Whether the d10 would be rolled."""
        return (
            open_to(target, self.status) and not self.resisted(target) and not locked(user, technique, target)
        )

    def attempt(
        self, scene: Scene, user: Fighter, technique: str, target: Fighter, *, certain: bool = False
    ) -> bool:
        word = adjective(self.status)
        if self.resisted(target):
            scene.say("status", f"{target.name} is immune, and is not {word}.", at=target)
            return False
        if (
            not certain
            and scene.roll(d10, f"{self.status.title()} (needs {self.needs})", "status") < self.needs
        ):
            scene.say("status", f"{target.name} shrugs it off, and is not {word}.", at=target)
            return False
        scene.fight.locks += [
            lock for lock in _locks(user, technique, target) if lock not in scene.fight.locks
        ]
        suffer(scene, target, self.status, self.limb)
        return True

    def landed(self, scene: Scene, hit: Hit) -> None:
        attack, target = hit.attack, hit.target
        if (
            hit.past_dr
            and open_to(target, self.status)
            and not locked(hit.attacker, attack.technique, target)
        ):
            self.attempt(scene, hit.attacker, attack.technique, target, certain=attack.maximised)


class Marks(Rider, frozen=True):
    """Bashing or Slashing: one more stack for each hit, whatever the damage (R103, R104)."""

    mark: str = ""

    def landed(self, scene: Scene, hit: Hit) -> None:
        MARKS[self.mark].pile(scene, hit.target)


def inherit(scene: Scene, heir: Fighter, other: Fighter) -> None:
    """Leave the heir with the worse of their own and the other's wounds and afflictions."""
    own = limbs_of(heir)
    severed = dict.fromkeys(heir.severed + other.severed)
    heir.severed = tuple(limb for limb in severed if limb in own)[:MOST_WOUNDS]
    crippled = dict.fromkeys(heir.crippled + other.crippled)
    heir.crippled = tuple(limb for limb in crippled if limb in own and limb not in heir.severed)[:MOST_WOUNDS]
    for effect in (*other.effects, *other.upcoming):
        if isinstance(effect, Affliction):
            effect.take_hold(scene, heir)


def statuses_of(fighter: Fighter) -> list[str]:
    """As a script's report lists them."""
    names = {effect.name.lower() for effect in (*fighter.effects, *fighter.upcoming) if effect.reported}
    return sorted(names.union(wound for wound in WOUNDS if getattr(fighter, wound)))
