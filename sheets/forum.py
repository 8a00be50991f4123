"""A whole sheet as BBCode or Discord Markdown."""

from contextlib import suppress

from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.rules.errors import Invalid
from dragonworld.rules.games import games
from dragonworld.world.services import worlds
from sheets import skills
from sheets.entrants import sheet_of
from sheets.models import Character
from sheets.services import slots
from techniques.forum.writing import Dialect
from techniques.lessons import lessons


def sheet(character: Character, dialect: Dialect) -> str:
    """Its numbers, belongings and learned techniques. Pasting it back finds the techniques."""
    facts = {
        "Character": character.name,
        "Race": character.race,
        "Alignment": character.get_alignment_display(),
    }
    if skills.has_skills(character):
        ranks = skills.skills_of(character)
        facts["Power Level"] = f"{character.power_level:,}"
        facts["Skills"] = ", ".join(f"{name} {getattr(ranks, key)}" for key, name in SKILLS.items())
        facts |= {stat.label: stat.value for stat in skills.stats(character)}
        facts |= {"Zeni": f"{character.zeni:,}", "EXP": f"{character.exp:,}"}
        facts["Holds"] = ", ".join(held.gear.name for held in character.holdings.all())
    else:
        house = worlds.house_rules(worlds.current(), character.game)
        with suppress(Invalid):  # such as powers over a budget that was lowered since
            stats = games()[character.game].describe_sheet(sheet_of(character), house)
            facts |= {stat.label: stat.value for stat in stats}
    held = [slot for slot in character.slots.all() if slot.learned]
    premade = [f"• {lessons()[slot.slug].name}" for slot in held if slot.slug]
    texts = [slots.text_in_force(character, slot.technique) for slot in held if slot.technique]
    parts = [
        dialect.fields(facts.items()),
        "\n".join(premade),
        *(dialect.technique(text) for text in texts if text),
    ]
    return "\n\n".join(filter(None, parts))
