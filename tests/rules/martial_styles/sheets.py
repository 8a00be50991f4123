from dragonworld.rules.martial_styles.sheet import KINDS


def random_sheet(random, tag):
    roll = random.randint
    return {
        "max_hp": roll(15, 60),
        "max_stamina": random.choice((20, 200, 1000)),
        "melee": roll(0, 6),
        "ranks": roll(0, 40),
        "dodge": roll(5, 16),
        "strength": roll(8, 40),
        "str_modifier": roll(-2, 6),
        "dex": roll(8, 40),
        "grapple": roll(0, 50),
        "escape_artist": roll(0, 50),
        "tumble": roll(0, 10),
        "techniques": [
            {
                "id": f"{tag}{n}",
                "name": f"Art {tag}{n}",
                "kind": kind,
                "damage": roll(0, 12),
                "cost": roll(0, 40),
                "charge": roll(0, 2),
            }
            for n, kind in enumerate(random.sample(list(KINDS), 2))
        ],
    }
