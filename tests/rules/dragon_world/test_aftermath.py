"""R144 to R148, and R150 to R154."""

from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.aftermath import reincarnation_exp, successor_gain
from tests.scripts.playing import play

GEAR = [{"id": "sword", "multiplier": 3}, {"id": "star", "multiplier": 5, "temporary": True}]


def finished(fighters, *steps):
    return play({"fighters": fighters, "steps": list(steps)}).state


def concede(id):
    return {"by": id, "do": "concede"}


def gains(fight, killed=()):
    return {id: change["power_level"] for id, change in RULESET.aftermath(fight, killed).items()}


def fates(fight):
    return {fate.entrant: fate for fate in RULESET.outcome(fight).fates}


def two_against_two(**bo):
    return [
        {"id": "ana", "side": "red", "power_level": 3000},
        {"id": "bo", "side": "blue", "power_level": 673, "items": GEAR, **bo},
        {"id": "cy", "side": "red", "power_level": 500},
        {"id": "di", "side": "blue"},
    ]


def test_each_victor_standing_or_not_gains_5_percent_of_the_strongest_lasting_base_power_level():
    """R145, R146."""
    fight = finished(two_against_two(), concede("cy"), concede("bo"), concede("di"))
    assert gains(fight) == gains(fight, ["bo"]) == {"ana": 100, "cy": 100, "bo": 0, "di": 0}


def test_killing_every_loser_pays_10_percent_instead_and_the_dead_gain_5():
    fight = finished(two_against_two(), concede("bo"), concede("di"))
    assert gains(fight, ["bo", "di"]) == {"ana": 201, "cy": 201, "bo": 150, "di": 150}


def test_nobody_is_killed_in_the_afterlife():
    fight = finished(two_against_two(afterlife=True), concede("bo"), concede("di"))
    assert (fates(fight)["bo"].lootable, fates(fight)["bo"].killable) == (True, False)
    assert gains(fight, ["bo", "di"])["ana"] == 100


def test_a_runner_and_whom_they_carry_are_safe():
    """R147."""
    fight = finished(
        two_against_two(techniques=["instant-transmission"], enhanced=["instant-transmission"]),
        concede("di"),
        {"by": "ana", "do": "end"},
        {"by": "bo", "use": "instant-transmission", "mode": "flee", "carrying": ["di"]},
    )
    assert not any(fate.lootable or fate.killable for fate in fates(fight).values())
    assert not any(change["dead"] for change in RULESET.aftermath(fight, ["bo", "di"]).values())


def test_a_runner_is_no_victor_even_if_their_side_wins():
    fighters = two_against_two()
    fighters[0]["techniques"] = ["instant-transmission"]
    flee = {"by": "ana", "use": "instant-transmission", "mode": "flee"}
    fight = finished(fighters, flee, concede("bo"), concede("di"))
    assert gains(fight) == {"ana": 0, "cy": 100, "bo": 0, "di": 0}


def test_a_draw_gives_no_power_level_and_no_loot():
    fight = finished(two_against_two(), concede("bo"), {"by": "gm", "do": "call", "winner": ""})
    assert set(gains(fight, ["bo"]).values()) == {0}
    assert not fates(fight)["bo"].lootable


def test_hp_ki_wounds_and_spent_items_reach_the_sheet_and_death_clears_wounds():
    """R151."""
    bean = {"id": "bean", "activated": True, "consumable": True, "count": 3, "heal": 5}
    fight = finished(
        [
            {"id": "ana", "hp": 50, "items": [bean], "crippled": ["left-leg"]},
            {"id": "bo", "severed": ["left-arm"]},
        ],
        {"by": "ana", "use": "bean"},
        {"by": "ana", "use": "energy-blasts", "at": "bo"},
        concede("bo"),
    )
    ana, bo = RULESET.aftermath(fight, ["bo"]).values()
    assert (ana["hp_lost"], ana["ki_lost"], ana["crippled"], ana["spent"]) == (
        45,
        5,
        ["left-leg"],
        {"bean": 1},
    )
    assert (bo["dead"], bo["severed"]) == (True, [])
    assert RULESET.aftermath(fight, [])["bo"]["severed"] == ["left-arm"]


def test_fused_partners_share_a_fate_are_valued_unfused_and_lose_their_earrings():
    earrings = [{"id": "potara", "consumable": True, "grants": ["potara-fusion"]}]
    fight = finished(
        [
            {"id": "ana", "side": "red", "items": earrings},
            {"id": "bo", "side": "red", "items": earrings},
            {"id": "cy"},
        ],
        {"by": "ana", "use": "potara-fusion", "at": "bo"},
        {"by": "ana", "do": "end"},
        {"by": "bo", "use": "potara-fusion", "at": "ana"},
        {"by": "bo", "do": "end"},
        concede("ana+bo"),
    )
    changes = RULESET.aftermath(fight, [])
    assert [fates(fight)[id].condition for id in ("ana", "bo")] == ["knocked-out"] * 2
    assert [changes[id]["spent"] for id in ("ana", "bo")] == [{"potara": 1}] * 2
    assert changes["cy"]["power_level"] == 50


def test_copies_bring_home_their_summed_hp():
    fighters = [{"id": "ana", "hp": 90, "techniques": ["multi-form"]}, {"id": "bo"}]
    fight = finished(fighters, {"by": "ana", "use": "multi-form"}, concede("bo"))
    assert RULESET.aftermath(fight, [])["ana"]["hp_lost"] == 10


def test_an_awakening_in_the_fight_is_permanent():
    fighters = two_against_two()
    fighters[0] |= {"tags": ["mystic"], "techniques": ["awaken-potential"]}
    fight = finished(
        fighters, {"by": "ana", "use": "awaken-potential", "at": "cy"}, concede("bo"), concede("di")
    )
    cy = RULESET.aftermath(fight, [])["cy"]
    assert (cy["awakened"], cy["power_level"]) == (True, 250 + 100)


def test_what_passes_to_the_next_character():
    """R153, E5."""
    assert [reincarnation_exp(learned) for learned in (0, 5, 8)] == [0, 0, 600]
    assert successor_gain(10**30 + 3) == 25 * 10**28
