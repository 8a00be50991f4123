"""All that follows from a sheet, worked out once and kept outside the fight's state."""

from collections.abc import Iterator
from functools import lru_cache

from dragonworld.rules.board import Term
from dragonworld.rules.dragon_world.actions import Payment
from dragonworld.rules.dragon_world.attacks.declare import AttackMove
from dragonworld.rules.dragon_world.attacks.offense import Boost, Offense, Way
from dragonworld.rules.dragon_world.attacks.ways import WAYS
from dragonworld.rules.dragon_world.catalogue import CATALOGUE, Tag
from dragonworld.rules.dragon_world.effects import Aura, Effect
from dragonworld.rules.dragon_world.equipment import Belongings, Using, activation, lasts
from dragonworld.rules.dragon_world.fleeing import FLEE
from dragonworld.rules.dragon_world.moves import Answers, Deed, Move
from dragonworld.rules.dragon_world.perks import PERK_PARTS
from dragonworld.rules.dragon_world.power import added
from dragonworld.rules.dragon_world.sheet import Sheet
from dragonworld.rules.dragon_world.state import ACT, REACT, START
from dragonworld.rules.dragon_world.techniques.custom import Crafted
from dragonworld.rules.dragon_world.techniques.define import EVERYONES, PARTS, Part
from dragonworld.rules.dragon_world.turn import END_TURN, RESOLVE, START_TURN


def parts_of(sheet: Sheet, tags: frozenset[str]) -> Iterator[Part]:
    yield from (*WAYS, *EVERYONES)
    granted = (slug for gear in (*sheet.forms, *sheet.items, *sheet.traits) for slug in gear.grants)
    for known in dict.fromkeys((*sheet.techniques, *granted)):
        if not isinstance(known, str):
            yield Crafted(known)
        elif Tag.MYSTIC in CATALOGUE[known].tags and "mystic" not in tags:
            yield from (part for part in PARTS[known] if isinstance(part, Deed))  # these say why not (R162)
        else:
            yield from PARTS[known]
    for form in sheet.forms:
        yield Using(form.title, None, "form", form) if form.permanent else activation(form, "form")
    yield from (activation(gear, "gear") for gear in (*sheet.items, *sheet.traits) if gear.activated)
    if each := tuple(Using(gear.title, None, "gear", gear) for gear in sheet.always_on if lasts(gear)):
        yield Belongings(each=each)
    for perk in sheet.skills.perks:
        yield from PERK_PARTS[perk]
    yield from (FLEE, START_TURN, RESOLVE, END_TURN)


class Build:
    def __init__(self, sheet: Sheet) -> None:
        skills = sheet.skills
        self.attack, self.defense = skills.attack, skills.defense
        self.max_hp, self.max_ki, self.ki_discount = skills.max_hp, skills.max_ki, skills.ki_discount
        self.base_multiplier = added(gear.factor for gear in sheet.always_on)
        self.base_ratio = self.base_multiplier.as_integer_ratio()
        held = (*sheet.always_on, *(form for form in sheet.forms if form.permanent))
        self.tags = frozenset(sheet.tags).union(*(gear.tags for gear in held))

        parts = list(parts_of(sheet, self.tags))

        def those[T](kind: type[T]) -> list[T]:
            return [part for part in parts if isinstance(part, kind)]

        self.innate, self.auras = tuple(those(Effect)), tuple(those(Aura))
        # Current Power Level is read far more often than anything else, so its fixed parts are kept ready.
        self.forms = tuple(form for effect in self.innate if (form := effect.form()))
        self.percents = tuple(
            Term(effect.name, percent) for effect in self.innate if (percent := effect.power())
        )
        offenses, boosts = those(Offense), those(Boost)
        attacks = [AttackMove(one, way, boosts) for way in those(Way) for one in offenses if way.suits(one)]
        # Each technique that rolls damage dice, as it is made for its own Action.
        self.damaging = [one for one in attacks if type(one.way) is Way and one.offense.dice and not one.mode]
        self.words = {way.word for way in those(Way) if way.word}  # those in `with` that pay for an attack

        self.moves: dict[str, list[Move]] = {}  # by slug
        self.by_name: dict[tuple[str | None, ...], list[Move]] = {}
        by_step: dict[int, dict[Payment, list[Move]]] = {START: {}, REACT: {}, ACT: {}}
        for move in (*attacks, *those(Deed)):
            self.moves.setdefault(move.slug, []).append(move)
            self.by_name.setdefault((move.slug, move.word, move.mode, move.using), []).append(move)
            for step in move.steps:
                by_step[step].setdefault(move.payment, []).append(move)
        # Grouped, so that a payment that cannot be made rules out all its moves at once.
        self.menus = {
            step: sorted(groups.items(), key=lambda group: group[0].rank) for step, groups in by_step.items()
        }

    def named(self, slug: str, answers: Answers) -> list[Move]:
        """The moves with this slug that answer to a command's `mode`, `using` and paying word."""
        word = None
        for said in answers.get("with", ()):
            if said in self.words:
                word = said
                break
        return self.by_name.get((slug, word, answers.get("mode"), answers.get("using")), [])


@lru_cache(maxsize=512)
def build_of(sheet: Sheet) -> Build:
    return Build(sheet)
