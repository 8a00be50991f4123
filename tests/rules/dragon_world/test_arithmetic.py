"""The rulings' formulas, written out again here, against the engine for any numbers."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scripts.playing import play

STEPS = dict(zip("FEDCBASZ", (1, 2, 3, 4, 5, 6, 8, 10), strict=True))
powers = st.sampled_from((1000, 1499, 1500, 1999, 2000, 2999, 3000, 4000, 5999, 6000, 9000))
ranks = st.sampled_from(list(STEPS))


def league(mine, theirs):
    return 0 if mine < 1.5 * theirs else 1 if mine < 2 * theirs else mine // theirs


@settings(max_examples=300)
@given(
    mine=powers,
    theirs=powers,
    combat=ranks,
    mobility=ranks,
    core=st.sampled_from(("signature", "finisher")),
    main=st.sampled_from(("none", "damaging", "piercing", "overwhelming")),
    armor=st.integers(0, 8),
    natural=st.integers(1, 20),
    face=st.integers(1, 8),
    guard=st.integers(1, 6),
    d10=st.integers(1, 10),
)
def test_one_attack_goes_through_the_seven_steps(
    mine, theirs, combat, mobility, core, main, armor, natural, face, guard, d10
):
    """R14, R15, R34, R37, R38, R97, R101, R106, R108."""
    over, under, finisher = league(mine, theirs), league(theirs, mine), core == "finisher"
    critical = natural >= 20 - sum(under >= step for step in (2, 4, 6))
    hit = natural > 1 and (critical or natural + STEPS[combat] + over >= 8 + STEPS[mobility] + under)
    dice = 2 + {"damaging": 2, "overwhelming": 5}.get(main, 0)
    raw = dice * face * (1 + critical) + (10 if finisher else 4) + over
    dr = 2 * under + armor * (main != "overwhelming")
    damage = max(0, raw - max(0, dr - 4 * (main == "piercing"))) * hit
    lost, temp_hp = damage, 2 * guard + 3
    if main == "piercing" and not critical:
        lost, temp_hp = max(0, 2 * damage - temp_hp) // 2, max(0, temp_hp - 2 * damage)
    elif not critical:
        lost, temp_hp = max(0, damage - temp_hp), max(0, temp_hp - damage)
    stunned = damage >= 1 and d10 >= 8 - finisher

    blow = {"id": "blow", "core": core, "main": main, "status": "stunning"}
    ana = {"id": "ana", "power_level": mine, "skills": {"combat": combat}, "techniques": [blow]}
    skills = {"mobility": mobility, "constitution": "Z"}
    bo = {"id": "bo", "power_level": theirs, "skills": skills, "items": [{"id": "armor", "dr": armor}]}
    after = {"hp": 200 - lost, "temp_hp": temp_hp, "statuses": ["stunned"] * stunned}
    steps = [
        {"by": "ana", "use": "blow", "at": "bo", "dice": {"attack": natural, "damage": face}},
        {"by": "ana", "do": "end"},
        {"by": "bo", "use": "guard", "dice": {"effect": guard}},
        {"by": "bo", "do": "resolve", "dice": {"status": d10}, "expect": {"bo": after}},
    ]
    play({"fighters": [ana, bo], "steps": steps})


@given(
    power=st.integers(1, 10**30), plain=st.integers(2, 50), adds=st.integers(2, 20), limbs=st.integers(0, 2)
)
def test_power_level_is_rounded_down_once(power, plain, adds, limbs):
    """R6, R12, R13, R110."""
    forms = [
        {"id": "plain", "multiplier": plain},
        {"id": "adds", "multiplier": adds, "stacking": "add"},
        {"id": "times", "multiplier": 1.1, "stacking": "multiply"},
    ]
    ana = {"id": "ana", "power_level": power, "forms": forms, "crippled": ["left-arm", "left-leg"][:limbs]}
    rest = [{"by": "ana", "do": "end"}, {"by": "bo", "do": "end"}]
    steps = [step for form in forms for step in ({"by": "ana", "use": form["id"]}, *rest)]
    steps[-1] = steps[-1] | {
        "expect": {"ana": {"power_level": power * (plain + adds) * 11 * (10 - limbs) // 100}}
    }
    play({"fighters": [ana, {"id": "bo"}], "steps": steps})
