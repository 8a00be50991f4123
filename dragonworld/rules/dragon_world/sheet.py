"""A character as the rules see them: skills, what follows from them, and all that they bring to a fight."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, structs

from dragonworld.rules.board import Stat, Term
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, slug_of
from dragonworld.rules.dragon_world.custom import Custom
from dragonworld.rules.dragon_world.gear import MOST_POWER, TAGS, Gear
from dragonworld.rules.errors import Invalid, no_such, parse
from dragonworld.rules.moves import CALL, CONCEDE, JOIN, TIMEOUT

RANKS = ("none", "F", "E", "D", "C", "B", "A", "S", "Z")  # a rank's index is its price in Skill Points
STEPS = (0, 1, 2, 3, 4, 5, 6, 8, 10)  # R1
SKILLS = {
    "combat": "Combat",
    "mobility": "Mobility",
    "ki_control": "Ki Control",
    "constitution": "Constitution",
    "intelligence": "Intelligence",
}
STARTING_SKILL_POINTS = 20
STARTING_SLOTS = 7
STARTING_TECHNIQUES = 5  # E5
BASE_DEFENSE = 8

PERKS = {
    "F": "Reroll the d20 of the attack just made, once a battle.",
    "E": "+4 Defense for a turn, once a battle, for no Action or Ki.",
    "D": "The first time you drop under half HP, gain 15 Ki and +2 to hit through your next turn.",
    "C": "Your crits deal 4 more damage and give you 5 Ki.",
    "B": "Once a battle, follow a hit with a single-target Finisher for no Action, Ki or Finisher use.",
    "A": "Once a battle, a Finisher's own dice all show their top face and its Status is certain.",
}

Limb = Literal["left-arm", "right-arm", "left-leg", "right-leg", "tail"]
LIMBS: tuple[Limb, ...] = get_args(Limb)
MOST_WOUNDS = 2  # of each kind (R110)


class Skills(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each skill's rank, by its letter."""

    combat: str = "none"
    mobility: str = "none"
    ki_control: str = "none"
    constitution: str = "none"
    intelligence: str = "none"

    @classmethod
    def of(cls, ranks: Mapping[str, int]) -> Skills:
        """From ranks as numbers, 0 to 8."""
        return cls(**{skill: RANKS[rank] for skill, rank in ranks.items()})

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(map(RANKS.index, structs.astuple(self)))

    @property
    def attack(self) -> int:
        return STEPS[RANKS.index(self.combat)]

    @property
    def defense(self) -> int:
        return BASE_DEFENSE + STEPS[RANKS.index(self.mobility)]

    @property
    def max_ki(self) -> int:
        return 100 + 10 * STEPS[RANKS.index(self.ki_control)]

    @property
    def max_hp(self) -> int:
        return 100 + 10 * STEPS[RANKS.index(self.constitution)]

    @property
    def slots(self) -> int:
        return STARTING_SLOTS + RANKS.index(self.intelligence)

    @property
    def ki_discount(self) -> int:
        return {"S": 1, "Z": 2}.get(self.intelligence, 0)

    @property
    def perks(self) -> tuple[str, ...]:
        """The keys of `PERKS` that the lowest skill has unlocked (R3)."""
        return tuple(PERKS)[: min(self.ranks)]


Kit = Annotated[tuple[Gear, ...], Meta(max_length=100)]
Wounds = Annotated[tuple[Limb, ...], Meta(max_length=MOST_WOUNDS)]


class Sheet(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """The keys are those of a fighter in a fight script. Skill Points, slots and prerequisites are the
    site's to check, since an NPC is free of them."""

    power_level: int = 1000  # as stored, before any multiplier
    skills: Skills = Skills()
    hp: int | None = None  # None is the maximum
    ki: int | None = None
    techniques: Annotated[tuple[str | Custom, ...], Meta(max_length=200)] = ()
    forms: Kit = ()
    items: Kit = ()
    traits: Kit = ()
    tags: tuple[str, ...] = ()

    crippled: Wounds = ()
    severed: Wounds = ()
    enhanced: tuple[str, ...] = ()  # teleports at their second tier
    mastered: tuple[str, ...] = ()  # and at their third
    suppressed: int | None = None  # the Power Level shown at the start, with Ki Suppression
    awakened: bool = False  # Awaken Potential has been used on them
    afterlife: bool = False  # they are in the Afterlife, where nobody dies
    dead: bool = False  # killed in the living Universe, they would go to Maikai

    @property
    def always_on(self) -> list[Gear]:
        """The items and traits that work without being used."""
        return [gear for gear in (*self.items, *self.traits) if not gear.activated]

    def tier(self, technique: str) -> int:
        """An index into a teleport's `tiers`."""
        return 2 if technique in self.mastered else int(technique in self.enhanced)


SHAPES: dict[str, type[Struct]] = {
    "skills": Skills,
    "techniques": Custom,
    "forms": Gear,
    "items": Gear,
    "traits": Gear,
}
FREE_TEXT = ("id", "name", "multiplier", "damage_dice", "temp_hp", "heal", "restore_ki")


def tidy(data: object, shape: type[Struct] | None) -> object:
    """Take keys, slugs and ranks in any letter case, and name an unknown key with its nearest known one."""
    if isinstance(data, str):
        return data.upper() if len(data) == 1 else slug_of(data)
    if isinstance(data, list | tuple):
        return [within(index, one, shape) for index, one in enumerate(data)]
    if not isinstance(data, dict) or shape is None:
        return data
    tidied = {}
    for written, value in data.items():
        if (key := slug_of(str(written)).replace("-", "_")) not in shape.__struct_fields__:
            raise Invalid(no_such("key", written, shape.__struct_fields__), written)
        if value is not None:
            tidied[key] = value if key in FREE_TEXT else within(written, value, SHAPES.get(key))
    return tidied


def within(step: str | int, data: object, shape: type[Struct] | None) -> object:
    try:
        return tidy(data, shape)
    except Invalid as error:
        raise error.under(step) from None


def read_sheet(values: Mapping[str, object]) -> Sheet:
    """The typed sheet, or `Invalid` with the place."""
    sheet = parse(tidy(values, Sheet), Sheet)
    for skill in SKILLS:
        if (rank := getattr(sheet.skills, skill)) not in RANKS:
            raise Invalid(f"no rank '{rank[:20]}'; choose from {', '.join(RANKS)}", "skills", skill)
    limits = (
        ("power_level", 1, MOST_POWER),
        ("hp", 1, sheet.skills.max_hp),
        ("ki", 0, 1_000_000),
        ("suppressed", 0, MOST_POWER),
    )
    for key, least, most in limits:
        if (value := getattr(sheet, key)) is not None and not least <= value <= most:
            top = "10^100" if most == MOST_POWER else f"{most:,}"
            raise Invalid(f"Give a whole number from {least} to {top}.", key)
    for key, noun, known in (
        ("tags", "tag", TAGS),
        ("techniques", "technique", CATALOGUE),
        ("enhanced", "technique", CATALOGUE),
        ("mastered", "technique", CATALOGUE),
    ):
        for index, word in enumerate(getattr(sheet, key)):
            if isinstance(word, str) and word not in known:
                raise Invalid(no_such(noun, word, known), key, index)
    if len({*sheet.crippled, *sheet.severed}) < len(sheet.crippled) + len(sheet.severed):
        raise Invalid("A limb can have only one wound.", "crippled")
    _check_own_moves(sheet)
    return sheet


def _check_own_moves(sheet: Sheet) -> None:
    """Custom techniques and gear must be sound, and each needs an id that no other move of the sheet has."""
    taken = {slug for slug, entry in CATALOGUE.items() if not entry.slots or slug in sheet.techniques}
    taken |= {"start", "resolve", "flee", "end", CONCEDE, TIMEOUT, JOIN, CALL, "perk-e", "perk-f"}
    for key in ("techniques", "forms", "items", "traits"):
        for index, own in enumerate(getattr(sheet, key)):
            if isinstance(own, str):
                continue
            try:
                own.check()
                if not own.id or own.id in taken:
                    raise Invalid(f"The id '{own.id[:60]}' is taken; choose another.", "id")
                for slug in own.grants if isinstance(own, Gear) else ():
                    if slug not in CATALOGUE:
                        raise Invalid(no_such("technique", slug, CATALOGUE), "grants")
            except Invalid as error:
                raise error.under(key, index) from None
            taken.add(own.id)


def describe_skills(skills: Skills, starting_slots: int | None = STARTING_SLOTS) -> list[Stat]:
    """The values that follow from the skills (R2), each with its terms. None is no limit on slots."""

    def stat(label: str, total: int, base: int, skill: str) -> Stat:
        terms = (Term("Base", base), Term(SKILLS[skill], total - base))
        return Stat(label, str(total), tuple(term for term in terms if term.value))

    stats = [
        stat("HP", skills.max_hp, 100, "constitution"),
        stat("Ki", skills.max_ki, 100, "ki_control"),
        stat("Attack", skills.attack, 0, "combat"),
        stat("Defense", skills.defense, BASE_DEFENSE, "mobility"),
    ]
    if starting_slots is not None:
        slots = skills.slots - STARTING_SLOTS + starting_slots
        stats.append(stat("Technique slots", slots, starting_slots, "intelligence"))
    perks = Stat("Perks", ", ".join(skills.perks) or "None", note=" ".join(PERKS[p] for p in skills.perks))
    return [*stats, perks]
