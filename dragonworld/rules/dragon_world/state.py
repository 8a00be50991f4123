"""A fight as plain data. A character is who entered, and a fighter is one body on the field."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from dragonworld.rules.asks import Choice
from dragonworld.rules.board import Term
from dragonworld.rules.dice import Pool
from dragonworld.rules.dragon_world import effects as fx
from dragonworld.rules.dragon_world.house import House
from dragonworld.rules.dragon_world.sheet import Limb, Sheet

if TYPE_CHECKING:
    from dragonworld.rules.dragon_world.build import Build


# The steps of a turn at which a fighter is asked something, and the moment after its end.
START, REACT, ACT, ENDED = 1, 3, 5, 6

Category = Literal["physical-strikes", "energy-blasts", "signature", "finisher", ""]
Standing = Literal["fighting", "knocked-out", "dead", "fled", "fused"]


def total(terms: tuple[Term, ...] | list[Term]) -> int:
    amount = 0
    for term in terms:
        amount += term.value
    return amount


class Firing(Struct, omit_defaults=True):
    """The damage of one hit. Crit dice are kept apart, since a crit can still be lost or gained (R67)."""

    terms: tuple[Term, ...]
    repeats: tuple[Pool, ...] = ()  # the dice that a crit rolls again
    crit: tuple[Term, ...] = ()


class Attack(Struct, omit_defaults=True):
    """An attack on one target, frozen when it was rolled (R16)."""

    by: str
    technique: str
    name: str
    category: Category = ""  # what can Clash with it
    listed_ki: int = 0

    id: int = 0
    roll_id: int = 0  # shared by the targets of one Attack Roll
    turn: int = 0
    d20: Term | None = None  # None for an automatic hit
    modifiers: tuple[Term, ...] = ()
    crits_on: int = 20
    firings: tuple[Firing, ...] = ()  # none if it deals no damage
    riders: tuple[fx.AnyRider, ...] = ()

    area: bool = False
    piercing: bool = False
    only_league_dr: bool = False
    unstoppable: bool = False  # by any DR or Temp HP
    only_base_defense: bool = False
    lethal: bool = False  # kills if it is the hit that reaches 0 HP
    maximised: bool = False  # its own dice show their top faces, and its Status is certain
    forced: bool = False  # hits whatever was rolled
    clashed: bool = False  # no technique can lessen it (R56)
    counter: bool = False  # it is the answer in a Clash

    @property
    def roll(self) -> int | None:
        return None if self.d20 is None else self.d20.value + total(self.modifiers)

    @property
    def critical(self) -> bool:
        return self.d20 is not None and self.d20.value >= self.crits_on

    @property
    def damage_terms(self) -> tuple[Term, ...]:
        critical = self.critical
        terms: tuple[Term, ...] = ()
        for firing in self.firings:
            terms += firing.terms + firing.crit if critical else firing.terms
        return terms

    @property
    def damage(self) -> int:
        return max(0, total(self.damage_terms))


class Character(Struct, omit_defaults=True):
    """What all of a character's bodies share. A fusion is a character of its own."""

    id: str
    name: str
    side: str
    sheet: Sheet
    power_level: int  # as stored; the sheet's is what they entered with
    uses: dict[str, int] = {}  # of whatever is limited by the battle
    spent: dict[str, int] = {}  # consumables, by id
    partners: tuple[str, ...] = ()  # of a fusion
    split: bool = False  # into several bodies, each at half power
    awakened: bool = False
    awakening: int = 0  # the Power Level that being awakened in this fight gave
    carried: bool = False  # out of the fight, by a runner
    removed: bool = False  # by the GM

    @property
    def entrants(self) -> tuple[str, ...]:
        return self.partners or (self.id,)

    def count(self, use: str, times: int = 1) -> None:
        self.uses[use] = self.uses.get(use, 0) + times


class Links:
    """What `Fight.link` works out for a fighter. None of it is saved."""

    __slots__ = ()
    if TYPE_CHECKING:
        fight: Fight
        character: Character
        build: Build
        side: str
        entrant: str  # whose player decides
        choice: Choice


class Fighter(Links, Struct, omit_defaults=True, dict=True):
    id: str
    name: str
    of: str  # the character's id
    hp: int
    ki: int
    temp_hp: int = 0
    condition: Standing = "fighting"
    crippled: tuple[Limb, ...] = ()
    severed: tuple[Limb, ...] = ()
    suppressed: int | None = None  # the most Power Level that they show
    effects: list[fx.AnyEffect] = []
    upcoming: list[fx.AnyEffect] = []  # in force from the next turn that they start
    incoming: list[Attack] = []
    first_round: int = 0
    last_struck: dict[str, int] = {}  # HP lost on their last finished turn, by attacker

    @property
    def standing(self) -> bool:
        return self.condition == "fighting"

    @property
    def acting(self) -> bool:
        """Whether their turn is under way."""
        turn = self.fight.turn
        return turn is not None and turn.by == self.id and START < turn.step < ENDED

    @property
    def influences(self) -> tuple[fx.Effect, ...]:
        return (*self.build.innate, *self.effects)

    @property
    def bodies(self) -> list[Fighter]:
        """The standing bodies of the same character."""
        return [body for body in self.fight.fighters if body.of == self.of and body.standing]

    @property
    def whole_hp(self) -> int:
        """What tests of a share of HP go by (R85)."""
        return sum(body.hp for body in self.bodies) if self.character.split else self.hp

    def below(self, percent: int) -> bool:
        return self.whole_hp * 100 < self.build.max_hp * percent

    def find[E: fx.Effect](self, kind: type[E]) -> E | None:
        for effect in self.effects:
            if isinstance(effect, kind):
                return effect
        return None

    def has_tag(self, tag: str) -> bool:
        return tag in self.build.tags or any(tag in effect.tags() for effect in self.effects)


class Turn(Struct, omit_defaults=True):
    """The turn in play, and what has been spent of it."""

    by: str
    step: int = START
    standard: int = 0
    extra: bool = False
    reaction: bool = False
    free: bool = False
    used: list[str] = []  # whatever is limited to once a turn
    bonus: int = 0  # Actions left for being outnumbered (R17)
    bonus_targets: list[str] = []  # characters
    last_roll: int = 0  # the Attack Roll that the last command made, if it made one
    struck: dict[str, int] = {}


class Fight(Struct, omit_defaults=True, dict=True):
    house: House
    characters: list[Character]
    fighters: list[Fighter]  # in turn order
    turn: Turn | None = None  # None once the fight is over
    round: int = 1
    turns: int = 0
    last_id: int = 0  # of an attack or a roll
    locks: list[tuple[str, str, str]] = []  # entrant, technique, entrant: that Status has landed (R102)
    became: dict[str, str] = {}  # bodies that have merged, fused or split, and who carries on for them
    looming: list[Attack] = []  # aimed at the planet
    nowhere_to_go: bool = False  # R123
    winner: str | None = None

    def __post_init__(self) -> None:
        self.link()

    def link(self) -> None:
        """Call after adding a fighter or changing a sheet."""
        # A build holds moves, which need this module.
        from dragonworld.rules.dragon_world.build import build_of

        characters = {character.id: character for character in self.characters}
        for fighter in self.fighters:
            fighter.fight = self
            fighter.character = character = characters[fighter.of]
            fighter.build = build_of(character.sheet)
            fighter.side = character.side
            fighter.entrant = character.entrants[0]
            fighter.choice = Choice(fighter.id, fighter.name)
        self.__dict__["by_id"] = {fighter.id: fighter for fighter in self.fighters}

    def body(self, id: str) -> Fighter:
        """The fighter with this id, or the one that they have become."""
        while id in self.became:
            id = self.became[id]
        fighter: Fighter = self.__dict__["by_id"][id]
        return fighter

    def place(self, fighter: Fighter) -> int:
        return [other.id for other in self.fighters].index(fighter.id)

    def sort_queue(self, fighter: Fighter) -> None:
        """By the attacker's place, then as declared, also for attacks that have changed queue (R35)."""
        places = {other.id: place for place, other in enumerate(self.fighters)}
        fighter.incoming.sort(key=lambda attack: (places[self.body(attack.by).id], attack.id))

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def entrants(self) -> list[Character]:
        """The characters who entered, which leaves out fusions."""
        return [character for character in self.characters if not character.partners]

    @property
    def listed(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.condition != "fused"]

    @property
    def standing(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.condition == "fighting"]

    @property
    def contested(self) -> bool:
        """Whether two sides still stand."""
        side = None
        for fighter in self.fighters:
            if fighter.condition == "fighting":
                if side is not None and fighter.side != side:
                    return True
                side = fighter.side
        return False

    def queued(self) -> list[Attack]:
        return [*self.looming, *(attack for fighter in self.fighters for attack in fighter.incoming)]
