"""Multi-Form: one character in four bodies."""

from itertools import count, islice

from msgspec import structs

from dragonworld.rules.dragon_world.actions import EXTRA, NO_ACTION, Bar, Situation
from dragonworld.rules.dragon_world.catalogue import Kind
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.moves import Use
from dragonworld.rules.dragon_world.scene import Scene
from dragonworld.rules.dragon_world.state import Fight, Fighter
from dragonworld.rules.dragon_world.statuses import inherit
from dragonworld.rules.dragon_world.techniques.define import technique, variation

BODIES = 4
ALREADY_SPLIT = Bar("Copies cannot split again.", "R83")
NOT_SPLIT = Bar("There are no copies to merge.", "R85")
TOO_HURT = Bar("It needs 4 HP, one for each body.", "R83")
JUST_SPLIT = Bar("The bodies cannot merge on the turn of the split.", "R83")


def copy_ids(fight: Fight, id: str) -> list[str]:
    """`ana-2` to `ana-4`, unless an entrant is called that."""
    entrants = {character.id for character in fight.characters}
    return list(islice((copy for n in count(2) if (copy := f"{id}-{n}") not in entrants), BODIES - 1))


def copies_of(effects: list[Effect], turns_gone: int) -> list[Effect]:
    copies = (structs.replace(e, turns=e.turns and e.turns - turns_gone) for e in effects if e.copied)
    return [copy for copy in copies if copy.turns != 0]


@technique(
    "Multi-Form",
    Kind.UTILITY,
    EXTRA,
    when=lambda now: ALREADY_SPLIT if now.user.character.split else None,
    unless=lambda now: TOO_HURT if now.user.hp < BODIES else None,
    rulings="R62 R83 R84 R85 R173",
)
def multi_form(use: Use) -> None:
    """Share your HP and Ki among four bodies at half Power Level, each with a turn of its own from the next
    round. Merging them again takes no Action."""
    fight, user = use.fight, use.user
    hp, ki = user.hp // BODIES, user.ki // BODIES
    copies = [
        Fighter(
            id,
            f"{user.name} {number}",
            user.of,
            hp,
            ki,
            crippled=user.crippled,
            severed=user.severed,
            suppressed=user.suppressed,
            effects=copies_of(user.effects, 1),  # the turn in play is not theirs
            upcoming=copies_of(user.upcoming, 0),
            first_round=fight.round + 1,
        )
        for number, id in enumerate(copy_ids(fight, user.id), 2)
    ]
    user.hp -= hp * len(copies)
    user.ki -= ki * len(copies)
    user.character.split = True
    for copy in copies:
        fight.became.pop(copy.id, None)
    after = fight.place(user) + 1
    fight.fighters[after:after] = copies
    fight.link()
    use.now.turn.used.append("multi-form")
    use.say("status", f"{user.name} splits into four bodies!", user)


def reunite(scene: Scene, user: Fighter) -> None:
    """One body takes in the others, and the character's own id (R85)."""
    fight, character = scene.fight, user.character
    others = [body for body in fight.fighters if body.of == user.of and body is not user]
    fight.became |= {body.id: character.id for body in (user, *others) if body.id != character.id}
    fight.fighters = [body for body in fight.fighters if body.of != user.of or body is user]
    user.id, user.name, character.split = character.id, character.name, False
    if fight.turn and fight.became.get(fight.turn.by) == user.id:
        fight.turn.by = user.id
    fight.link()
    for other in others:
        if other.standing:
            user.hp, user.ki = min(user.build.max_hp, user.hp + other.hp), user.ki + other.ki
            inherit(scene, user, other)
            scene.end_all(other, Effect)
            for attack in other.incoming:
                scene.queue(attack, user)


def too_soon(now: Situation) -> Bar | None:
    return JUST_SPLIT if "multi-form" in now.turn.used else None


@variation(
    "multi-form",
    "merge",
    "Merge",
    NO_ACTION,
    when=lambda now: None if now.user.character.split else NOT_SPLIT,
    unless=too_soon,
)
def merge(use: Use) -> None:
    """Become one again, with the bodies' HP and Ki added up and your full Power Level."""
    reunite(use, use.user)
    use.tell("is one again")
