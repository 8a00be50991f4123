"""Each game's formulas, written out again here, against its engine for numbers that no example has."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tests.scripts.playing import play

d20s, amounts = st.integers(1, 20), st.integers(0, 2000)


def step(by, do, **rest):
    return {"by": by, "do": do, **rest}


def duel(game, ana, bo, *steps):
    play({"game": game, "fighters": [{"id": "ana", **ana}, {"id": "bo", **bo}], "steps": list(steps)})


@given(
    base=amounts,
    ki=st.booleans(),
    points=st.integers(1, 5),
    combo=st.booleans(),
    die=d20s,
    modifier=st.integers(-5, 10),
)
def test_a_rage_block_takes_its_share_of_the_pointed_damage(base, ki, points, combo, die, modifier):
    points *= 1 + ki
    damage = int(base * (1 + points * Fraction(1, 40 if ki else 10)) / (1 + combo))
    percent = {1: 150, 20: 0}.get(die, 100 - 4 * max(2, min(19, die + modifier)))
    after = {
        "bo": {"hp": 9000 - damage * percent // 100},
        "ana": {"hp": 9000 - damage // 2 * (die == 20), "rage": 100 - 10 * points + 15 * combo},
    }
    duel(
        "rage",
        {"max_hp": 9000, "rage": 100},
        {"max_hp": 9000, "block_modifier": modifier},
        *[step("ana", "power-up")] * combo,
        step("ana", "ki", kind="beam") if ki else step("ana", "strike"),
        step("ana", "power", points=points),
        step("ana", "launch"),
        step("bo", "block"),
        step("gm", "damage", damage=base, dice={"block": die}, expect=after),
    )


@given(mine=st.integers(0, 60), theirs=st.integers(0, 60), focus=st.integers(1, 5), attack=d20s, dodge=d20s)
def test_a_rage_dodge_must_beat_the_attack_and_stops_a_combo_by_ten(mine, theirs, focus, attack, dodge):
    margin = (dodge + theirs // 4) - (attack + mine // 4 + focus)
    second_lands = margin < 10 and 20 + mine // 4 >= 1 + theirs // 4
    after = {"bo": {"hp": 1000 - 50 * ((margin <= 0) + second_lands)}, "ana": {"rage": 100 - 20 * focus}}
    duel(
        "rage",
        {"speed": mine, "rage": 100},
        {"speed": theirs},
        step("ana", "strike"),
        step("ana", "focus", points=focus),
        step("ana", "strike"),
        step("ana", "launch"),
        step("bo", "dodge"),
        step("gm", "damage", damage=100, dice={"attack": [attack, 20], "dodge": [dodge, 1]}, expect=after),
    )


@given(made=st.integers(0, 40), most=st.integers(100, 5000))
def test_a_rage_charge_is_free_at_the_listed_places(made, most):
    free = made + 1 in (1, 3, 6, 8, 12, 14, 17, 19, 23, 25, 28, 30, 34, 36, 39, 41)
    after = {"hp": 1 + most * 5 // 100, "mp": most * 15 // 100, "speed": 22, "rage": 0}
    duel(
        "rage",
        {"hp": 1, "max_hp": most, "mp": 0, "max_mp": most, "rage": 20, "speed_cap": 99},
        {},
        step("gm", "set", at="ana", charges=made),
        step("ana", "charge", expect={"ana": after, "turn": "ana" if free else "bo"}),
    )


@given(
    tiers=st.tuples(st.integers(1, 7), st.integers(1, 7), st.integers(1, 7)),
    rolls=st.tuples(st.integers(0, 60), st.integers(0, 30), st.integers(0, 40)),
    counts=st.tuples(st.integers(0, 6), st.integers(0, 8), st.integers(0, 7)),
    guards=st.tuples(st.integers(0, 20), st.integers(0, 10)),
    wager=st.integers(0, 10),
    distance=st.integers(1, 12),
    signature=st.booleans(),
    absolute=st.booleans(),
)
def test_a_dbu_attack_follows_its_sequence(
    tiers, rolls, counts, guards, wager, distance, signature, absolute
):
    (base, tier, their_base), (strike, dodge, wound) = tiers, rolls
    (attacks, stacks, charges), (soak, dr) = counts, guards
    hit = strike - base * (max(0, attacks + 1 - 3) + 2 * (distance >= 9)) > dodge - stacks
    total = wound + wager + charges * tier * (8 if signature else 6)
    damage = max(0, (total if hit else total // 2 * absolute) - soak - dr)
    technique = {"id": "blast", "cost": 4, "signature": signature, "absolute": absolute}
    after = {"life": 1000 - damage, "stacks": stacks + (1, 1, 2, 2, 3, 3, 4)[their_base - 1]}
    duel(
        "dbu",
        {"base_tier": base, "tier": tier, "strike": strike, "wound": wound, "techniques": [technique]},
        {"max_life": 1000, "base_tier": their_base, "dodge": dodge, "soak": soak, "reduction": dr},
        step("gm", "set", at="ana", attacks=attacks, charges=charges),
        step("gm", "set", at="bo", stacks=stacks),
        step("ana", "technique", using="blast", wager=wager),
        step("gm", "proceed", distance=distance, expect={"ana": {"ki": 46 - wager, "capacity": 16 - wager}}),
        step("bo", "dodge", dice={"charge": 8}, expect={"bo": after}),
    )


@given(
    die=d20s,
    melee=st.integers(-3, 10),
    ranks=st.integers(0, 60),
    dodge=st.integers(0, 30),
    modifier=st.integers(-4, 9),
    draw=st.integers(1, 20),
)
def test_a_martial_strike_draws_from_its_range(die, melee, ranks, dodge, modifier, draw):
    hit = die == 20 or (die > 1 and die + melee + ranks // 10 >= dodge)
    damage = max(1, min(draw, 6 + 2 * (ranks // 10)) + modifier) * (1 + (die == 20))
    duel(
        "martial-styles",
        {"melee": melee, "ranks": ranks, "str_modifier": modifier},
        {"max_hp": 100, "dodge": dodge},
        step("ana", "attack", dice={"attack": die}, expect={"turn": "ana" if hit else "bo"}),
        *[step("ana", "damage", dice={"damage": draw}, expect={"bo": {"hp": 100 - damage}})] * hit,
    )


@given(
    stake=st.integers(0, 400), squeeze=st.integers(1, 60), posts=st.integers(1, 8), spent=st.integers(0, 400)
)
def test_a_martial_hold_is_paid_from_stamina_and_then_from_its_dc(stake, squeeze, posts, spent):
    stamina, dc = 500 - stake - stake // 10 - squeeze, 26 + stake + 25 + squeeze
    owed = (stake + squeeze) // 10 * posts
    stamina, dc = max(0, stamina - owed), dc - max(0, owed - stamina)
    held_at = None if 30 + spent + 40 >= dc else dc
    duel(
        "martial-styles",
        {"strength": 26, "grapple": 25},
        {"dex": 30, "escape_artist": 40},
        step("ana", "attack", dice={"attack": 20}),
        step("ana", "grapple", stamina=stake),
        step("bo", "pass"),
        step("ana", "squeeze", stamina=squeeze, expect={"bo": {"stamina": 500 - squeeze // 10}}),
        *[step("bo", "pass"), step("ana", "hold")] * posts,
        step("gm", "set", at="ana", expect={"ana": {"stamina": stamina, "dc": dc}}),
        step("gm", "set", at="ana", stamina=500),  # so that the next upkeep leaves the DC alone
        step("bo", "escape", stamina=spent, expect={"bo": {"held_at": held_at}}),
    )


@given(
    base=st.integers(1, 900),
    amount=st.integers(0, 3),
    theirs=st.integers(300, 2000),
    traits=st.sets(st.sampled_from(("strong", "energized", "fast", "tough"))),
    variations=st.sets(st.sampled_from(("slow", "fast", "armor-piercing"))),
    kind=st.sampled_from(("physical", "ki", "both")),
    defence=st.sampled_from(("block", "dodge", "parry", "reflect")),
)
def test_a_power_ratio_blow_is_read_off_both_tables(base, amount, theirs, traits, variations, kind, defence):
    power = base * (1 + amount)
    row = min(5, power // theirs)
    against = (
        row
        + len(variations - {"slow"})
        - (defence == "dodge") * (("fast" in traits) + ("slow" in variations))
    )
    harm = row + ("strong" in traits and kind != "ki") + ("energized" in traits and kind != "physical")
    harm = max(0, min(5, harm - ("tough" in traits)))
    mine, left = Fraction(base), Fraction(theirs)
    if against > {"block": 1, "dodge": 1, "parry": 2, "reflect": 0}[defence]:
        left *= (Fraction(5, 6), Fraction(2, 3), Fraction(1, 2), Fraction(1, 3), 0, 0)[harm]
    elif defence == "reflect":
        mine = max(Fraction(0), mine - (theirs - power))
    after = {
        id: {"power": int(p) if p.denominator == 1 else str(p)} for id, p in (("ana", mine), ("bo", left))
    }
    blast = {"id": "blast", "amount": amount, "variations": sorted(variations)}
    duel(
        "power-ratio",
        {"base_power": base, "traits": sorted(traits), "techniques": [blast]},
        {"base_power": theirs, "traits": sorted(traits)},
        step("ana", "power", using="blast", kind=kind),
        step("bo", defence, expect=after),
    )
