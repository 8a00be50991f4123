"""One command being carried out: the dice, the log, and the changes that every rule shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from dragonworld.rules.board import Event, EventKind, Sum, Term
from dragonworld.rules.dice import Dice, Pool
from dragonworld.rules.dragon_world.effects import Effect
from dragonworld.rules.dragon_world.state import Attack, Fight, Fighter, Standing

PURPOSES = ("attack", "bonus", "damage", "effect", "status", "bleed")


class Scene:
    def __init__(self, fight: Fight, dice: Dice) -> None:
        self.fight, self.dice = fight, dice
        self.events: list[Event] = []
        self.rolled: list[Sum] = []  # shown with the next sentence
        self.roller = ""  # the entrant whose dice are thrown, unless they sent the command

    # Dice and the log

    @contextmanager
    def rolling_for(self, fighter: Fighter) -> Iterator[None]:
        """An attack's later dice are thrown on its target's turn, but are still the attacker's."""
        before, self.roller = self.roller, fighter.entrant
        yield
        self.roller = before

    def throw(self, pool: Pool, purpose: str, label: str = "") -> Term:
        """A pool's dice, without its flat amount."""
        faces = self.dice.roll(pool.count, pool.sides, purpose, self.roller)
        return Term(label or f"{pool.count}d{pool.sides}", sum(faces), pool.sides, faces)

    def roll(self, pool: Pool, label: str, purpose: str = "effect") -> int:
        if not pool.count:
            return pool.flat
        thrown = self.throw(pool, purpose)
        terms = (thrown, Term("Flat", pool.flat)) if pool.flat else (thrown,)
        self.rolled.append(Sum(label, thrown.value + pool.flat, terms))
        return thrown.value + pool.flat

    def say(
        self,
        kind: EventKind,
        text: str,
        by: Fighter | None = None,
        at: Fighter | None = None,
        amount: int = 0,
        sums: tuple[Sum, ...] = (),
        technique: str = "",
    ) -> None:
        if self.rolled:
            sums, self.rolled = (*self.rolled, *sums), []
        self.events.append(
            Event(kind, text, by.entrant if by else "", at.entrant if at else "", amount, sums, technique)
        )

    # HP and Ki

    def harm(
        self,
        target: Fighter,
        amount: int,
        cause: str,
        by: Fighter | None = None,
        technique: str = "",
        *,
        lethal: bool = False,
    ) -> None:
        """Damage that is no attack, so nothing lessens it (R39)."""
        if target.standing and amount > 0:
            lost = min(amount, target.hp)
            self.say(
                "harm", f"{target.name} loses {lost} HP to {cause}.", by, target, lost, technique=technique
            )
            self.lose_hp(target, lost, lethal=lethal)

    def lose_hp(self, fighter: Fighter, lost: int, *, lethal: bool = False) -> None:
        fighter.hp -= lost
        if fighter.hp <= 0:
            self.fall(fighter, dies=lethal)
        elif lost:
            for effect in fighter.influences:
                effect.hurt(self, fighter, lost)

    def heal(self, fighter: Fighter, amount: int, cause: str) -> int:
        gained = min(amount, fighter.build.max_hp - fighter.hp)
        fighter.hp += gained
        self.say("gain", f"{fighter.name} regains {gained} HP from {cause}.", at=fighter, amount=gained)
        return gained

    def gain_ki(self, fighter: Fighter, amount: int, cause: str, *, overfills: bool = False) -> None:
        """A gain stops at the maximum and never removes an excess (R10). The fallen gain nothing (R165)."""
        if fighter.standing:
            gained = amount if overfills else max(0, min(amount, fighter.build.max_ki - fighter.ki))
            fighter.ki += gained
            gain = f"gains {gained} Ki from" if gained else "has no room for Ki from"
            self.say("gain", f"{fighter.name} {gain} {cause}.", at=fighter)

    def drain_ki(self, fighter: Fighter, amount: int, cause: str) -> int:
        drained = min(amount, fighter.ki)
        fighter.ki -= drained
        self.say("status", f"{fighter.name} loses {drained} Ki to {cause}.", at=fighter)
        return drained

    def gain_temp_hp(self, fighter: Fighter, amount: int, cause: str) -> None:
        fighter.temp_hp = max(fighter.temp_hp, amount)  # R30
        self.say("gain", f"{fighter.name} has {fighter.temp_hp} Temp HP from {cause}.", at=fighter)

    # Effects

    def add(self, fighter: Fighter, effect: Effect) -> None:
        for other in tuple(fighter.effects):
            if effect.replaces(other):
                self.end(fighter, other)
        fighter.effects.append(effect)

    def add_next_turn(self, fighter: Fighter, effect: Effect) -> None:
        if fighter.standing:
            fighter.upcoming = [*(other for other in fighter.upcoming if not effect.replaces(other)), effect]

    def end(self, fighter: Fighter, effect: Effect) -> None:
        """Remove an effect, if it is still there."""
        for effects in (fighter.effects, fighter.upcoming):
            for index, other in enumerate(effects):
                if other is effect:
                    del effects[index]
                    effect.ended(self, fighter)
                    return

    def end_all(self, fighter: Fighter, *kinds: type[Effect]) -> list[Effect]:
        ended = [effect for effect in (*fighter.effects, *fighter.upcoming) if isinstance(effect, kinds)]
        for effect in ended:
            self.end(fighter, effect)
        return ended

    # Queues

    def queue(self, attack: Attack, target: Fighter) -> None:
        target.incoming.append(attack)
        if len(target.incoming) > 1:
            self.fight.sort_queue(target)

    def settle(self, attack: Attack, hit: Fighter | Literal[False] | None) -> None:
        """Tell the attacker's effects how an attack that has left its queue came out."""
        attacker = self.fight.body(attack.by)
        if attacker.standing:
            for effect in attacker.influences:
                effect.settled(self, attacker, attack, hit)

    # Leaving the fight

    def knock_out(self, fighter: Fighter, how: str) -> None:
        fighter.hp = 0
        self.fall(fighter, how=how)

    def fall(self, fighter: Fighter, *, dies: bool = False, how: str = "is knocked out") -> None:
        """Nobody dies in the Afterlife (R152), and a body that has copies only vanishes (R85)."""
        if len(fighter.bodies) > 1:
            dies, how, fighter.ki = False, "vanishes", 0
        elif dies := dies and not fighter.character.sheet.afterlife:
            how, fighter.crippled, fighter.severed = "is killed", (), ()
        self.say("fall", f"{fighter.name} {how}!", at=fighter)
        self.leave(fighter, "dead" if dies else "knocked-out")

    def leave(self, fighter: Fighter, condition: Standing) -> None:
        fighter.condition, fighter.temp_hp = condition, 0
        for effect in (*fighter.effects, *fighter.upcoming):
            if not effect.outlasts_fall:
                self.end(fighter, effect)
        while fighter.incoming:
            self.settle(fighter.incoming.pop(0), None)
        for other in self.fight.standing:
            for effect in tuple(other.effects):
                effect.someone_left(self, other, fighter)
