"""A Martial Styles fighter, their techniques, and the house's answers to what the text leaves out."""

from msgspec import Struct

from dragonworld.rules.board import Sum, Term
from dragonworld.rules.shared import play, state
from dragonworld.rules.shared.asks import (
    LAST_STANDING,
    MOST,
    ROUNDING,
    number,
    our_number,
    our_switch,
    pick,
    pool,
    turn_order,
)

DEAD_AT = -10
PASSED_OUT = "passed-out"
LONGEST_CHARGE = 100
KINDS = {"energy": "Energy or other", "martial": "Martial or melee", "splash": "Splash", "healing": "Healing"}
NUMBERS = {"attack": "Attack", "dodge": "Dodge", "damage": "Damage", "tumble": "Tumble"}

SHEET = (
    *pool("hp", "HP", 30, least=DEAD_AT),
    *pool("stamina", "Stamina", 500),
    number("melee", "Melee attack", 2, least=-MOST, help="Added to every attack roll."),
    number("ranks", "Martial ranks", 10, most=100_000, help="Every 10 give +1 to hit and +2 top damage."),
    number("dodge", "Dodge", 12, help="What an attack roll has to reach."),
    number("strength", "Str", 14, help="Counts towards grapples and escapes."),
    number("str_modifier", "Str modifier", 2, least=-MOST, help="Added to damage."),
    number("dex", "Dex", 14, help="An escape uses this or Str, whichever is higher."),
    number("grapple", "Grapple skill"),
    number("escape_artist", "Escape Artist skill"),
    number("tumble", "Tumble skill", help="For slipping past an attack of opportunity."),
)

TECHNIQUE = (
    pick("kind", "Kind", KINDS, help="Decides what those who hold the target suffer with them."),
    number("damage", "Usual damage or healing", 10, help="The GM confirms the amount each time it is used."),
    number("cost", "Stamina cost"),
    number("charge", "Posts of charging", most=LONGEST_CHARGE, help="0 if it is used at once."),
)

HOUSE = (
    our_switch("tie_hits", "An attack that ties with Dodge hits"),
    our_switch("botch", "A natural 1 misses"),
    our_number("helpless_dodge", "Dodge with no dodge bonus", 0),
    our_switch("holders_helpless", "Those who hold someone have no dodge bonus"),
    our_switch("holding_takes_post", "Those who hold someone cannot attack, rest or retreat"),
    our_switch("held_cannot_attack", "Those who are held cannot attack or retreat"),
    our_number("least_damage", "Least damage of a strike", 1),
    our_number("out_at", "HP at which a fighter is out", 0, DEAD_AT, 0, "Below 0, one who is out is dying."),
    our_number("tumble_die", "Sides of the Tumble die", 20, 2, 100, "The skill is added to it."),
    our_switch("tie_escapes", "An escape that ties with the DC succeeds"),
    our_switch("effort_stays", "Stamina spent on an escape stays in its total"),
    our_switch("skill_once", "Stat and skill count once in an escape", help="Off: again at every try."),
    our_number("victim_takes", "Percent of outside damage that a held fighter takes", 100, most=100),
    our_switch("release", "A grappler may let go"),
    our_switch("retreat_leaves", "A fighter who retreats leaves the fight"),
    turn_order("listed"),
    ROUNDING,
    LAST_STANDING,
)


class Technique(Struct, frozen=True):
    id: str
    name: str
    kind: str = "energy"
    damage: int = 0
    cost: int = 0
    charge: int = 0


class Hold(Struct):
    victim: str
    stake: int
    dc: int


class Charging(Struct):
    technique: Technique
    posts: int  # still to be spent on it


class Fighter(state.Body, kw_only=True):
    hp: int
    max_hp: int
    stamina: int
    max_stamina: int
    melee: int
    ranks: int
    dodge: int
    strength: int
    str_modifier: int
    dex: int
    grapple: int
    escape_artist: int
    tumble: int
    techniques: list[Technique] = []

    hold: Hold | None = None
    escape: int = 0  # the pooled effort to free this fighter
    strugglers: list[str] = []  # whose stat and skill are in that pool already
    hurt: bool = False  # or squeezed, since their last post
    rests_owed: int = 0
    overdone: bool = False  # acted in this post while owing rest
    charging: Charging | None = None
    bleeding: bool = False

    @property
    def bonus(self) -> int:
        return self.ranks // 10

    @property
    def damage_die(self) -> int:
        return 6 + 2 * self.bonus

    def attack_terms(self) -> list[Term]:
        return [Term("Melee attack", self.melee), Term("Martial skill", self.bonus), *self.ruled("attack")]

    def escape_terms(self) -> list[Term]:
        stat = Term("Str", self.strength) if self.strength > self.dex else Term("Dex", self.dex)
        return [stat, Term("Escape Artist", self.escape_artist)]


Fight = state.Fight[Fighter]
Play = play.Play[Fighter]


def holders(fight: Fight, victim: Fighter) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if fighter.hold and fighter.hold.victim == victim.id]


def dodge(fight: Fight, fighter: Fighter) -> Sum:
    house = fight.house
    if (
        PASSED_OUT in fighter.timers
        or (fighter.hold and house["holders_helpless"])
        or holders(fight, fighter)
    ):
        own = Term("with no dodge bonus", house["helpless_dodge"])
    else:
        own = Term("Dodge", fighter.dodge)
    return play.total("Dodge", own, *fighter.ruled("dodge"))
