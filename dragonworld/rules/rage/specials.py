"""The three special moves' prices and limits."""

from msgspec import Struct

from dragonworld.rules.rage.sheet import Fighter, lacks
from dragonworld.rules.shared.play import count

PER_FIGHT = 2


class Special(Struct, frozen=True):
    key: str  # also the name of its cooldown
    label: str
    counter: str  # the fighter's field that counts its uses
    rage: int
    cooldown: int
    stops: int  # Dodges of 10 or more over the attack that it takes to stop it
    detail: str

    def uses(self, fighter: Fighter) -> int:
        return int(getattr(fighter, self.counter))

    def cooling(self, fighter: Fighter) -> str | None:
        turns = fighter.timers.get(self.key)
        return f"It is cooling down for {count(turns, 'more turn')}." if turns else None

    def barred(self, fighter: Fighter) -> str | None:
        if self.uses(fighter) >= PER_FIGHT:
            return f"You have used it {PER_FIGHT} times in this fight."
        return alone(fighter) or self.cooling(fighter) or lacks(fighter, rage=self.rage)

    def pay(self, fighter: Fighter) -> None:
        fighter.rage -= self.rage
        setattr(fighter, self.counter, self.uses(fighter) + 1)
        fighter.timers[self.key] = self.cooldown + 1  # this turn counts it down once


RUSH = Special("rush", "Dragon Rush", "rushes", 60, 2, 2, "A combo with 3 Focus and 3 Rush Points to place.")
ASSAULT = Special("assault", "Assault", "assaults", 100, 2, 3, "A combo with 6 points, each Focus and Power.")
BARRAGE = Special("barrage", "Barrage", "barrages", 150, 1, 0, "12 or more strikes that heal you a little.")
SPECIALS = {special.key: special for special in (RUSH, ASSAULT, BARRAGE)}


def alone(fighter: Fighter) -> str | None:
    """Why a move that joins no combo cannot be made now."""
    return (
        "It is a move of its own, and you have begun another." if fighter.actions or fighter.special else None
    )
