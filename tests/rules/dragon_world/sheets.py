"""Full random builds that, between them, cover the catalogue."""

from msgspec import to_builtins

from dragonworld.rules.dragon_world.catalogue import CATALOGUE
from dragonworld.rules.dragon_world.custom import MAIN_EFFECTS, STATUS_OPTIONS
from dragonworld.rules.dragon_world.sheet import LIMBS, RANKS, SKILLS, Skills
from dragonworld.rules.dragon_world.stock import STARTING_GEAR

LEARNED = [slug for slug, entry in CATALOGUE.items() if entry.slots]
FORMS = [
    *(to_builtins(stock.gear) for stock in STARTING_GEAR if stock.kind == "form"),
    {"id": "blaze", "multiplier": 1.5, "ki": 10, "sustain": 5, "attack": 1, "temp_hp": "1d6"},
    {"id": "gold", "multiplier": 3, "ki": 20, "sustain": 10, "defense": 1, "least_power": 1200},
    {"id": "surge", "multiplier": "5/4", "stacking": "multiply", "turns": 2, "uses": 1, "damage": 2},
    {"id": "true-form", "multiplier": 2, "permanent": True},
]
ITEMS = [
    *(to_builtins(stock.gear) for stock in STARTING_GEAR if stock.kind == "item"),
    {"id": "armor", "dr": 1, "defense": 1},
    {"id": "stimulant", "activated": True, "consumable": True, "count": 2, "turns": 2, "power_percent": 50},
]
TAGS = {"bashing": 0.4, "slashing": 0.4, "mystic": 0.5, "tail": 0.3, "immortal": 0.05}


def random_skills(random):
    """Half are all-round, so that every perk comes up."""
    least = random.randrange(7) if random.random() < 0.5 else 0
    return {skill: RANKS[random.randint(least, 8 if least == 0 else min(8, least + 2))] for skill in SKILLS}


def random_custom(random, id):
    core = random.choice(("signature", "signature", "finisher"))
    return {
        "id": id,
        "name": f"Art {id}",
        "core": core,
        "targeting": random.choice(("single", "single", "multi", "area")),
        "main": random.choice([main for main in MAIN_EFFECTS if main != "sacrificing" or core == "finisher"]),
        "status": random.choice(list(STATUS_OPTIONS)),
    }


def random_sheet(random, tag):
    skills = random_skills(random)
    techniques = [random_custom(random, f"{tag}{number}") for number in range(1, 4)]
    if random.random() < 0.3:  # it takes two, so it would hardly ever come up by chance
        techniques.append("fusion-dance")
    unknown = [slug for slug in LEARNED if slug not in techniques]
    techniques += random.sample(unknown, Skills(**skills).slots - len(techniques))
    sheet = {
        "power_level": random.choice((1000, 1000, 1200, 1500, 2000, 4000)),
        "skills": skills,
        "techniques": techniques,
        "forms": random.sample(FORMS, random.randrange(3)),
        "items": random.sample(ITEMS, random.randrange(3)),
        "tags": [tag for tag, chance in TAGS.items() if random.random() < chance],
    }
    unusual = {
        "hp": random.randint(1, 100),
        "ki": random.randint(0, 100),
        "crippled": [random.choice(LIMBS[:2])],
        "severed": [random.choice(LIMBS[2:4])],
        "mastered": ["instant-transmission"],
        "suppressed": random.randint(0, 1000),
        "afterlife": True,
    }
    return sheet | {key: value for key, value in unusual.items() if random.random() < 0.08}
