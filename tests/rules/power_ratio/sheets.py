from dragonworld.rules.power_ratio.sheet import TRAITS, VICES, VILLAINY

POWERS = (
    {"power": "attack", "amount": "1.5", "variations": ["fast", "armor-piercing"]},
    {"power": "attack", "variations": ["remote-control", "slow"]},
    {"power": "attack", "amount": "1/3", "variations": ["seeking"]},
    {"power": "attack", "variations": ["infinite", "long-start"], "aligned": "good"},
    {"power": "attack", "area": "building", "aligned": "evil"},
    {"power": "attack", "area": "car", "variations": ["remote-control"]},
    {"power": "attack", "nonlethal": "annoying"},
    {"power": "attack", "nonlethal": "stunning", "area": "city"},
    {"power": "attack", "nonlethal": "incapacitating"},
    {"power": "power-up"},
    {"power": "power-up", "variations": ["infinite", "short-time"]},
    {"power": "power-up", "amount": "1", "variations": ["awaken"]},
    {"power": "mode", "amount": "1.5", "training": "7"},
    {"power": "multiform", "amount": "3"},
    {"power": "regeneration", "immortal": "cell"},
    {"power": "regeneration", "amount": "1.01", "variations": ["automatic"]},
    {"power": "telekinesis"},
)


def random_sheet(random, tag):
    degree = random.choice((0, 0, 1, 2, 3))
    return {
        "base_power": random.randint(300, 900) // (1 + degree),
        "skill": random.choice(("1", "1.5", "2")),
        "cool": random.randint(1, 10),
        "karma": random.randint(0, 4),
        "traits": random.sample(list(TRAITS), 2),
        "villainy": list(VILLAINY)[degree],
        "vices": random.sample(list(VICES), degree),
        "techniques": [
            {"id": f"{tag}{n}", "name": f"Art {tag}{n}", **build}
            for n, build in enumerate(random.sample(POWERS, 4))
        ],
    }
