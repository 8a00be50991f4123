"""The attacks that a fighter's turn is made of, now or some turns ahead."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from msgspec import Struct, msgpack

from dragonworld.rules.dragon_world.actions import STANDARD, STANDARD_ACTIONS, Situation
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.bot import worth
from dragonworld.rules.dragon_world.bot.options import listed_damage
from dragonworld.rules.dragon_world.build import Build
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.state import ACT, Fighter, Turn

LANDED = 0.6  # the share of listed damage that usually gets through
STRAIN = 1.5  # what each HP paid for an attack costs

encode = msgpack.Encoder().encode


class Shot(Struct, frozen=True, gc=False):
    """A kind of attack, as it would go against the quarry."""

    worth: float
    ki: int


NO_SHOT = Shot(0, 0)


class Volley(Struct, frozen=True, gc=False):
    """The attacks that a turn is made of."""

    finisher: Shot
    staple: Shot
    basic: Shot  # costs nothing, and serves as the free attack
    standard: int  # Actions in a fresh turn

    @property
    def usual(self) -> float:
        """The worth of a turn without a Finisher."""
        return self.standard * max(self.staple.worth, self.basic.worth) + self.basic.worth


@lru_cache(maxsize=512)
def armoury(build: Build) -> list[AttackMove]:
    """A build's attacks for one Standard Action, the biggest first."""
    survivable = [move for move in build.damaging if not move.offense.fatal]
    return sorted(survivable, key=lambda move: -listed_damage(move.offense))


@lru_cache(maxsize=512)
def pace(build: Build) -> float:
    """Roughly the damage that a build does in a turn."""
    *others, basic = [move.offense for move in armoury(build)]
    staple = next(one for one in (*others, basic) if one.category != "finisher" and not one.when)
    return LANDED * (STANDARD_ACTIONS * listed_damage(staple) + listed_damage(basic))


def in_force(fighter: Fighter, ahead: int) -> list[Effect]:
    """The effects that a fighter will have on their turn so many ahead."""
    ends = ahead - 1 + fighter.acting
    lasting = [effect for effect in fighter.effects if effect.turns is None or effect.turns > ends]
    return lasting + [effect for effect in fighter.upcoming if effect.turns is None or effect.turns >= ahead]


@contextmanager
def supposing(fighter: Fighter, effects: list[Effect]) -> Iterator[None]:
    fighter.effects, effects = effects, fighter.effects
    yield
    fighter.effects = effects


def shot(now: Situation, move: AttackMove, target: Fighter) -> Shot:
    offense, user = move.offense, now.user
    answers = {ask.name: ask.default for ask in offense.asks(now, move.way)} | {"at": target.id, "times": 1}
    hit, damage = worth.blow(move.plans(now, answers)[0], target)
    ki, hp = move.price(now, 1)
    if offense.targeting == "area":
        damage *= len(now.foes) + 1 - sum([other.side == user.side for other in now.fight.standing])
    return Shot(hit * damage * (2 if offense.targeting == "multi" else 1) - STRAIN * hp, ki)


def volley(fighter: Fighter, target: Fighter) -> Volley:
    now = Situation(fighter, Turn(fighter.id, ACT))
    finisher = staple = NO_SHOT
    *others, basic = armoury(fighter.build)
    for move in others:
        wanted = finisher if move.offense.category == "finisher" else staple
        if wanted is NO_SHOT and not move.when and not move.offense.bar(now, move.way):
            if (found := shot(now, move, target)).worth <= 0:
                continue
            if move.offense.category != "finisher":
                staple = found
                break
            finisher = found
    return Volley(finisher, staple, shot(now, basic, target), 0 if STANDARD.bar(now) else now.standard)


class Volleys:
    """Remembers volleys for one decision, since most of the moves tried leave them as they were."""

    def __init__(self) -> None:
        self.known: dict[bytes, Volley] = {}

    def of(self, fighter: Fighter, effects: list[Effect], target: Fighter, theirs: list[Effect]) -> Volley:
        """As if the two had these effects."""
        key = encode((shape_of(fighter), effects, shape_of(target), theirs))
        if (known := self.known.get(key)) is None:
            with supposing(fighter, effects), supposing(target, theirs):
                known = self.known[key] = volley(fighter, target)
        return known


def shape_of(fighter: Fighter) -> tuple[object, ...]:
    return fighter.id, fighter.character.split, fighter.suppressed is None, fighter.crippled, fighter.severed
