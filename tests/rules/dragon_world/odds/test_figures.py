"""With whole dice: against icepool, against a whole turn of the engine, and in cases worked by hand."""

from fractions import Fraction

import icepool
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from dragonworld.rules.dice import Pool, RandomDice, Roll, TableDice
from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.odds import fates
from dragonworld.rules.moves import Command, Entrant
from dragonworld.rules.spread import spread, total_of
from tests.rules.dragon_world.odds.every_roll import expected
from tests.rules.dragon_world.odds.positions import attacking, moments
from tests.rules.dragon_world.odds.second_opinion import agree, shots_of, worked_out


def duel(mine=None, theirs=None):
    """At step 5 of the first turn."""
    lineup = [Entrant("me", "Me", "a", mine or {}), Entrant("foe", "Foe", "b", theirs or {})]
    state, _ = RULESET.start(lineup, {}, RandomDice())
    return begun(state, "start", "resolve")


def begun(state, *moves):
    for move in moves:
        RULESET.apply(state, Command(state.turn.by, move), RandomDice())
    return state


def under_attack(mine, *attacks, theirs=None):
    """The foe's step 3, after attacks given as a move, its d20, and its damage dice."""
    state = duel(mine, theirs)
    for move, natural, sides, faces in attacks:
        rolls = TableDice([Roll("attack", 20, (natural,)), Roll("damage", sides, faces)])
        RULESET.apply(state, Command("me", move, {"at": "foe"}), rolls)
    return begun(state, "end", "start")


def shown(state):
    figures = RULESET.odds(state, RULESET.prompt(state))
    return {key: {one.label: one.value for one in button} for key, button in figures.items()}


@given(st.lists(st.builds(Pool, st.integers(0, 6), st.sampled_from((4, 6, 8, 10, 12, 20))), max_size=3))
def test_dice_fall_as_icepool_says(pools):
    die = sum((pool.count @ d(pool.sides) for pool in pools), icepool.Die([0]))
    assert dict(spread(tuple(pools))) == pytest.approx(dict(zip(die, die.probabilities(), strict=True)))


@given(st.lists(st.builds(Pool, st.integers(0, 6), st.sampled_from((4, 6, 8, 10, 12, 20))), max_size=3))
def test_every_tail_is_as_icepool_says(pools):
    die = sum((pool.count @ d(pool.sides) for pool in pools), icepool.Die([0]))
    chances = dict(zip(die, map(float, die.probabilities()), strict=True))
    for least in range(min(chances) - 2, max(chances) + 3):
        reached = [(total - least, chance) for total, chance in chances.items() if total >= least]
        real = sum(chance for _, chance in reached), sum(excess * chance for excess, chance in reached)
        assert total_of(tuple(pools)).tail(least) == pytest.approx(real)


def test_attacks_in_random_duels_agree_with_icepool():
    compared = 0
    for seed in range(40):
        for state, prompt in moments(seed):
            if shots := shots_of(state, prompt):
                figures = RULESET.odds(state, prompt)
                for key, shot in shots.items():
                    assert agree(figures[key], worked_out(shot)), (seed, key)
                    compared += 1
    assert compared > 500


def test_reactions_agree_with_icepool():
    theirs = {"hp": 20, "techniques": ["ki-barrier", "afterimage", "kiai", "repel"]}
    blasts = [
        ("energy-blasts", 9, 6, (6, 6)),
        ("energy-blasts", 13, 6, (5, 4)),
    ]  # 14 and 11, against Defense 8
    figures = shown(under_attack({}, *blasts, theirs=theirs))

    def past(damage, stopped):
        return (damage - stopped).clip(0, None)

    def dodged(bonus):
        return 14 * (bonus <= 1) + 11 * (bonus <= 5)

    for key, damage in {
        "resolve": icepool.Die([25]),
        "guard": past(25, 2 @ d(6) + 3),
        "ki-barrier": past(25, 4 @ d(12) + 12),
        "rapid-movement": d(4).map(dodged),
        "afterimage": (2 @ d(4)).map(dodged),
        "kiai;at=me": (3 @ d(6)).map(lambda dr: max(0, 14 - dr) + max(0, 11 - dr)),
        "repel": past(14, 3 @ d(8) + 2) + past(11, 3 @ d(8) + 2),
    }.items():
        lost, standing = damage.clip(0, 20).mean(), damage.probability("<", 20)
        assert figures[key] == pytest.approx({"HP lost": lost, "standing": standing}), key


def test_a_clash_shows_its_chance_of_winning_and_a_tie_costs_nothing():
    figures = shown(under_attack({}, ("energy-blasts", 2, 6, (3, 4))))  # 9 damage, about to miss
    assert figures["resolve"] == {"HP lost": 0, "standing": 1}
    assert figures["clash;using=energy-blasts;against=1"] == pytest.approx(
        {"to win": Fraction(15, 36), "HP lost": 9 * Fraction(15, 36), "standing": 1}
    )


def test_a_whole_turn_of_the_engine_gives_the_figures_on_the_button():
    state = duel({"skills": {"combat": "D"}}, {"hp": 9, "items": [{"id": "vest", "dr": 2}]})
    real = expected(state, attacking(Command("me", "physical-strikes", {"at": "foe"}), "foe"))
    figures = shown(state)["physical-strikes;at=foe"]
    assert figures == pytest.approx({label: real[label] for label in ("hit", "crit", "damage", "KO")})
    assert (figures["hit"], figures["crit"]) == (0.8, 0.05)


def test_a_knock_out_counts_the_attacks_that_already_wait():
    state = duel({}, {"hp": 15})
    alone = shown(state)["physical-strikes;at=foe"]["KO"]
    rolls = TableDice([Roll("attack", 20, (15,)), Roll("damage", 6, (6, 6))])
    RULESET.apply(state, Command("me", "energy-blasts", {"at": "foe"}), rolls)
    assert alone < 0.02
    assert shown(state)["physical-strikes;at=foe"]["KO"] == 0.65


def test_a_waiting_homing_miss_counts_only_if_the_new_attack_leaves_its_ki():
    def knock_out(ki):
        state = duel(
            {"ki": ki, "techniques": [{"id": "seek", "core": "signature", "main": "homing"}]}, {"hp": 20}
        )
        rolls = TableDice([Roll("attack", 20, (2,)), Roll("damage", 8, (8, 8))])
        RULESET.apply(state, Command("me", "seek", {"at": "foe"}), rolls)
        return shown(state)["energy-blasts;at=foe"]["KO"]

    assert knock_out(24) < 0.02 < 0.75 < knock_out(25)


SECRETS = [
    {"power_level": 10**9, "suppressed": 1000},
    {"techniques": ["ki-barrier", "last-stand", "iron-body", "aura-barrier", "regeneration"]},
    {"items": [{"id": "bean", "activated": True, "heal": "100%"}, {"id": "belt", "temp_hp": 30}]},
    {"traits": [{"id": "troll", "hp_per_turn": 20}], "tags": ["immortal", "tail"]},
    {"forms": [{"id": "gold", "multiplier": 50}], "afterlife": True},
]


@pytest.mark.parametrize("secret", SECRETS)
def test_the_odds_give_away_nothing_that_a_card_hides(secret):
    known = {"hp": 12, "techniques": ["destructo-disc", "big-bang-attack", "dodon-ray", "kiai", "repel"]}
    plain, hiding = duel(known, {"hp": 14}), duel(known, {"hp": 14} | secret)
    assert RULESET.odds(plain, RULESET.prompt(plain)) == RULESET.odds(hiding, RULESET.prompt(hiding))
    blast = ("energy-blasts", 12, 6, (5, 4))
    plain, hiding = (under_attack({"hp": 14} | own, blast, theirs=known) for own in ({}, secret))
    hiding.body("me").hp, hiding.body("me").temp_hp = 14, 0  # what their turn gave them is on their card
    assert RULESET.odds(plain, RULESET.prompt(plain)) == RULESET.odds(hiding, RULESET.prompt(hiding))


def test_what_cannot_be_exact_is_marked_as_an_estimate():
    surge = {
        "id": "surge",
        "multiplier": 4,
        "turns": 1,
    }  # its League is gone by the time that the attack lands
    state = begun(duel({"forms": [surge]}), "surge")
    assert not any(one.exact for one in RULESET.odds(state, RULESET.prompt(state))["energy-blasts;at=foe"])


@pytest.mark.parametrize(("crippled", "exact"), [([], True), (["left-arm"], False)])
def test_a_sacrifice_is_an_estimate_if_death_would_raise_its_users_power(crippled, exact):
    state = duel(
        {"techniques": [{"id": "last", "core": "finisher", "main": "sacrificing"}], "crippled": crippled}
    )
    assert {one.exact for one in RULESET.odds(state, RULESET.prompt(state))["last;at=foe"]} == {exact}


def swarmed(count, natural):
    """Step 3 under Homing attacks that deal 20 damage each."""
    seeker = {"techniques": [{"id": "seeker", "core": "signature", "main": "homing"}]}
    lineup = [Entrant(f"f{place}", "Foe", "a", seeker) for place in range(count)]
    mine = {"techniques": ["repel", "ki-barrier", "afterimage", "kiai"]}
    state, _ = RULESET.start([*lineup, Entrant("me", "Me", "b", mine)], {}, RandomDice())
    for entrant in lineup:
        begun(state, "start", "resolve")
        rolls = TableDice([Roll("attack", 20, (natural,)), Roll("damage", 8, (8, 8))])
        RULESET.apply(state, Command(entrant.id, "seeker", {"at": "me"}), rolls)
        begun(state, "end")
    return begun(state, "start")


def test_a_swarm_of_homing_attacks_leaves_out_the_buttons_that_would_take_long():
    figures = shown(swarmed(4, 1))
    assert figures["resolve"]["HP lost"] == pytest.approx(4 * (0.75 * 20 + 0.05 * 9), abs=0.02)  # 100 at most
    assert "ki-barrier" not in figures


@pytest.mark.parametrize("count", [4, 8, 15])
def test_all_the_buttons_of_a_prompt_share_one_bound_and_doing_nothing_comes_first(count, monkeypatch):
    real, outcomes = fates.suffer, []

    def counted(before, rows_at, holds_on):
        outcomes.extend(len(rows_at(hp, temp_hp)) for hp, temp_hp, *_ in before)
        return real(before, rows_at, holds_on)

    monkeypatch.setattr(fates, "suffer", counted)
    assert "resolve" in shown(swarmed(count, 1))
    assert 0 < sum(outcomes) <= 80_000


def test_too_many_dice_give_no_odds_and_no_error():
    state = duel({"items": [{"id": "cannon", "damage_dice": "99d20", "applies_to": "energy-blasts"}]})
    before = msgspec.json.encode(state)
    assert {key.partition(";")[0] for key in shown(state)} == {"physical-strikes"}
    assert msgspec.json.encode(state) == before
