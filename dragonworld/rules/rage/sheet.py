"""A Rage fighter, their Fate Tokens and their named attacks."""

from msgspec import Struct

from dragonworld.rules.asks import Ask, Switch
from dragonworld.rules.board import Term
from dragonworld.rules.shared import play, state
from dragonworld.rules.shared.asks import number, pick, pool

NUMBERS = {"attack": "attack roll", "dodge": "Dodge roll", "block": "Block roll", "damage": "% damage"}


class Kind(Struct, frozen=True):
    label: str
    stat: str  # that its attack roll uses; empty where the house says
    note: str


PHYSICAL, DISTRACTION = "physical", "distraction"
KINDS = {
    PHYSICAL: Kind("Physical", "speed", ""),
    "beam": Kind("Beam", "speed", "It ignores defences and is harder to counter."),
    "blast": Kind("Blast", "initiative", "It is harder to block."),
    "ball": Kind("Ball", "strength", "Several can be thrown at once."),
    "wave": Kind("Wave", "", "It is the strongest, but easier to block."),
}
STATS = {"speed": "Speed", "strength": "Strength", "initiative": "Initiative", "mp_level": "MP Level"}


class Token(Struct, frozen=True):
    label: str
    supply: int
    stars: int
    note: str = ""

    @property
    def title(self) -> str:
        return f"{self.label} {'★' * self.stars}"


TOKENS = {
    "normal": Token("Normal", 12, 1),
    "dragonball": Token("DragonBall", 7, 2, "Its target gains a token."),
    "legendary": Token("Legendary", 3, 3, "A sure Ascension. Its target may gain a token."),
    "cursed": Token("Cursed", 3, 3, "Stops a move. Its target may gain a token."),
    "majin": Token("Majin", 2, 4, "Super Saiyan for 125 Rage."),
    "mystic": Token("Mystic", 2, 4, "Super Saiyan for 250 MP."),
    "senzu": Token("Senzu", 2, 3, "600 HP and 300 MP, or use it as a Legendary."),
    "z": Token("Z", 1, 5),
    "fusion1": Token("Fusion", 3, 1, "Only with another token."),
    "fusion2": Token("Fusion", 2, 2, "Only with another token."),
    "fusion3": Token("Fusion", 1, 3, "Only with another token."),
}

SHEET: tuple[Ask, ...] = (
    *pool("hp", "HP", 1000),
    *pool("mp", "MP", 600),
    number("rage", "Rage", help="Carried into each fight. Usually 0."),
    number("strength", "Strength", 20, help="Aims Balls of Ki."),
    number("speed", "Speed", 20, help="Aims strikes and Beams, and Dodges."),
    number("defence", "Def", 5, help="The GM takes it into account in base damage."),
    number("initiative", "Initiative", 20, help="Aims Blasts and Distractions."),
    number("mp_level", "MP Level", 5, help="Every 2.5 allows one Ball at once."),
    number("sp", "SP", help="Each point over a foe is +1% success for a Barrage."),
    number("block_modifier", "Block modifier", least=-20, most=100, help="Counts on a Block of 2 to 19."),
    number("speed_cap", "Speed cap", help="How high Charges can take Speed. At 0 the GM is asked."),
    number("ssj", "Super Saiyan %"),
    Switch(name="ascended", label="Has Ascended", help="Another try needs the GM's leave."),
    number("bonus_exp", "Bonus EXP"),
    *(
        number(f"{kind}_tokens", f"{t.title} tokens", most=t.supply, help=t.note)
        for kind, t in TOKENS.items()
    ),
)

TECHNIQUE = (
    pick("kind", "Kind", {name: kind.label for name, kind in KINDS.items()}, "wave"),
    number("mp", "Usual MP", 200, help="For a Ki attack. You may put in more or less each time."),
    number("damage", "Usual base damage", 300, help="The GM confirms the amount each time it is used."),
)


class Technique(Struct, frozen=True):
    id: str
    name: str
    kind: str
    mp: int
    damage: int


class Blow(Struct, omit_defaults=True):
    """One declared strike, Ki attack or Distraction."""

    kind: str
    name: str
    at: str
    mp: int = 0
    balls: int = 1
    usual: int = 100  # the base damage that the GM's prompt starts from
    power: int = 0
    focus: int = 0
    rush: int = 0
    opening: int = 0  # what the Distractions before it add to its roll
    move: str = ""  # what its damage is credited to


class Fighter(state.Body, kw_only=True):
    hp: int
    max_hp: int
    mp: int
    max_mp: int
    rage: int
    strength: int
    speed: int
    defence: int
    initiative: int
    mp_level: int
    sp: int = 0
    block_modifier: int = 0
    speed_cap: int = 0
    ssj: int = 0
    ascended: bool = False
    bonus_exp: int = 0
    normal_tokens: int = 0
    dragonball_tokens: int = 0
    legendary_tokens: int = 0
    cursed_tokens: int = 0
    majin_tokens: int = 0
    mystic_tokens: int = 0
    senzu_tokens: int = 0
    z_tokens: int = 0
    fusion1_tokens: int = 0
    fusion2_tokens: int = 0
    fusion3_tokens: int = 0
    techniques: list[Technique] = []

    charges: int = 0
    rushes: int = 0
    assaults: int = 0
    barrages: int = 0
    counter_barrages: int = 0
    leave: bool = False  # the GM's, for one more try at Ascension
    barraged: dict[str, int] = {}  # Rage gained from each foe's Barrage since this fighter's last turn
    # These start afresh each turn.
    plan: list[Blow] = []
    actions: int = 0
    special: str = ""
    stops: int = 0
    token_used: bool = False
    refused: list[str] = []  # the moves that the GM has turned down

    def tokens(self, kind: str) -> int:
        return int(getattr(self, f"{kind}_tokens"))

    def add_token(self, kind: str, amount: int) -> None:
        setattr(self, f"{kind}_tokens", max(0, self.tokens(kind) + amount))

    @property
    def most_balls(self) -> int:
        return max(1, min(MOST_BALLS, self.mp_level * 2 // 5))


MOST_BALLS = 100
Fight = state.Fight[Fighter]
Play = play.Play[Fighter]


def edge(fight: Fight, fighter: Fighter, stat: str) -> Term:
    """What a stat adds to a roll."""
    return Term(STATS[stat], fight.share(getattr(fighter, stat), 1, fight.house["divisor"]))


def aimed_with(fight: Fight, kind: str) -> str:
    return KINDS[kind].stat or str(fight.house["wave_stat"])


def turned_down(fighter: Fighter, move: str) -> str | None:
    return "The GM has said no on this move." if move in fighter.refused else None


def lacks(fighter: Fighter, *, rage: int = 0, mp: int = 0) -> str | None:
    if rage > fighter.rage:
        return f"It costs {rage} Rage, and you have {fighter.rage}."
    if mp > fighter.mp:
        return f"It costs {mp} MP, and you have {fighter.mp}."
    return None


def restore(fighter: Fighter, *, hp: int = 0, mp: int = 0) -> tuple[int, int]:
    """Regain HP and MP up to their maximums, and return how much that was."""
    hp, mp = max(0, min(hp, fighter.max_hp - fighter.hp)), max(0, min(mp, fighter.max_mp - fighter.mp))
    fighter.hp += hp
    fighter.mp += mp
    return hp, mp
