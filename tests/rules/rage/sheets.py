from dragonworld.rules.rage.sheet import KINDS, TOKENS


def random_sheet(random, tag):
    roll = random.randint
    return {
        "max_hp": roll(400, 1200),
        "max_mp": roll(100, 900),
        "rage": random.choice((0, 80, 200, 600)),
        "strength": roll(5, 40),
        "speed": roll(5, 40),
        "initiative": roll(5, 40),
        "mp_level": roll(1, 12),
        "sp": roll(0, 30),
        "block_modifier": roll(-1, 4),
        **{f"{kind}_tokens": 1 for kind in random.sample(list(TOKENS), 3)},
        "techniques": [
            {
                "id": f"{tag}{n}",
                "name": f"Art {tag}{n}",
                "kind": kind,
                "mp": roll(20, 200),
                "damage": roll(50, 400),
            }
            for n, kind in enumerate(random.sample(list(KINDS), 2))
        ],
    }
