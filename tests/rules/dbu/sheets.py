from dragonworld.rules.dbu.sheet import AREAS, REACHES


def random_sheet(random, tag):
    roll = random.randint
    return {
        "max_life": roll(30, 90),
        "max_ki": roll(10, 80),
        "max_capacity": roll(5, 30),
        "base_tier": roll(1, 7),
        "strike": f"1d10 + 1d4(bT) + {roll(0, 6)}",
        "dodge": f"1d10 + {roll(0, 6)}",
        "wound": f"1d10 + 2(T) + {roll(4, 10)}",
        "soak": roll(0, 6),
        "reduction": roll(0, 2),
        "melee_range": roll(1, 3),
        "techniques": [
            {
                "id": f"{tag}{n}",
                "name": f"Art {tag}{n}",
                "cost": roll(0, 10),
                "reach": random.choice(list(REACHES)),
                "signature": random.random() < 0.5,
                "absolute": random.random() < 0.5,
                "area": area,
                "magnitude": roll(1, 4),
            }
            for n, area in enumerate(["none", random.choice(list(AREAS))])
        ],
    }
