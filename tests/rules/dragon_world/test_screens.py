"""What players are offered and shown."""

import msgspec
import pytest

from dragonworld.rules.board import SPECTATOR, Viewer
from dragonworld.rules.dice import RandomDice
from dragonworld.rules.dragon_world import RULESET
from dragonworld.rules.dragon_world.sheet import SKILLS
from dragonworld.rules.errors import Refused
from dragonworld.rules.moves import Command
from dragonworld.scripts.reader import read_script
from dragonworld.scripts.runner import Run, ScriptDice
from tests.scripts.playing import play

ATTACKED = """
fighters:
  - {id: ana, name: Ana, skills: {combat: D}}
  - {id: bo, name: Bo, power_level: 1500, skills: {mobility: C}}
steps:
  - {by: ana, use: energy-blasts, at: bo, dice: {attack: 14, damage: 6}}
  - {by: ana, use: physical-strikes, at: bo, dice: {attack: 10}}
  - {by: ana, do: end}
  - {by: bo, do: start}
"""


def test_a_plain_attack_is_one_click_with_its_lone_target_given():
    fight = play(ATTACKED + "  - {by: bo, do: resolve}").state
    strikes = [option for option in RULESET.prompt(fight).options if option.move == "physical-strikes"]
    assert [(option.group, option.given, option.asks) for option in strikes] == [
        ("Standard Action", (("at", "ana"),), ()),
        ("Free attack", (("with", ("free",)), ("at", "ana")), ()),
    ]


def test_the_reroll_appears_below_the_attacks_so_that_they_stay_in_place():
    ana = {"id": "ana", "skills": dict.fromkeys(SKILLS, "F")}
    fight = play(
        {"fighters": [ana, {"id": "bo"}], "steps": [{"by": "ana", "use": "energy-blasts", "at": "bo"}]}
    )
    groups = dict.fromkeys(option.group for option in RULESET.prompt(fight.state).options)
    assert list(groups)[:3] == ["Standard Action", "Free attack", "Second chance"]


def test_an_attacks_later_dice_are_the_attackers_and_its_hit_names_the_technique():
    gash = {"id": "gash", "core": "signature", "main": "draining", "status": "bleeding"}
    steps = [
        {"by": "ana", "use": "gash", "at": "bo", "dice": {"attack": 12}},
        {"by": "ana", "do": "end"},
        {"by": "bo", "do": "start"},
    ]
    fight = play({"fighters": [{"id": "ana", "techniques": [gash]}, {"id": "bo"}], "steps": steps}).state
    events = RULESET.apply(fight, Command("bo", "resolve"), dice := ScriptDice({"status": 10}))
    assert [(roll.purpose, roll.by) for roll in dice.rolls] == [
        ("effect", "ana"),
        ("status", "ana"),
        ("bleed", ""),
    ]
    assert [event.technique for event in events if event.kind == "hit"] == ["gash"]


def test_a_barred_move_and_its_refusal_give_the_same_reason_and_ruling():
    fight = play(ATTACKED + "  - {by: bo, use: guard}").state
    [barred] = [bar for bar in RULESET.prompt(fight).barred if bar.move == "rapid-movement"]
    with pytest.raises(Refused) as caught:
        RULESET.apply(fight, Command("bo", "rapid-movement"), RandomDice())
    assert (barred.reason, barred.rulings) == (caught.value.reason, caught.value.rulings)
    assert (barred.reason, barred.rulings) == ("The Reaction has been used this turn.", ("R21",))


@pytest.mark.parametrize(
    ("steps", "automatic"),
    [
        ([], "start"),
        (["{by: ana, do: start}"], "resolve"),
        (["{by: ana, use: flight}", "{by: ana, do: end}", "{by: bo, do: end}"], None),
        (["{by: ana, do: flee}", "{by: ana, do: end}", "{by: bo, do: start}"], None),
        (["{by: ana, do: resolve}"], None),
    ],
)
def test_a_step_is_automatic_only_when_there_is_nothing_to_decide(steps, automatic):
    fight = play(
        f"{{fighters: [{{id: ana, techniques: [flight]}}, {{id: bo}}], steps: [{', '.join(steps)}]}}"
    ).state
    command = RULESET.prompt(fight).automatic
    assert (command and command.move) == automatic


def test_step_3_waits_for_an_outnumbered_fighter_who_could_still_transform():
    fighters = [{"id": "ana", "forms": [{"id": "blaze", "multiplier": 2}]}, {"id": "bo"}, {"id": "cy"}]
    fight = play({"fighters": fighters, "steps": [{"by": "ana", "do": "start"}]}).state
    assert RULESET.prompt(fight).automatic is None
    for move in ("blaze", "resolve"):
        RULESET.apply(fight, Command("ana", move), RandomDice())
    assert ("with", ("league",)) in RULESET.prompt(fight).options[0].given


def test_incoming_attacks_say_what_they_will_do_as_things_stand():
    fight = play(ATTACKED + "  - {by: bo, use: rapid-movement, dice: {effect: 2}}").state
    blasts, strikes = RULESET.view(fight, SPECTATOR).cards[1].incoming
    assert (blasts.label, blasts.forecast) == ("Ana's Energy Blasts", "17 against Defense 15: hits for 12")
    assert (strikes.lands, strikes.forecast) == (False, "13 against Defense 15: misses")
    [defense] = [one for one in blasts.sums if one.label == "Defense"]
    terms = [(term.label, term.value) for term in defense.terms]
    assert terms == [("Base", 8), ("Mobility", 4), ("League", 1), ("Rapid Movement", 2)]


SECRETIVE = {
    "fighters": [
        {
            "id": "ana",
            "power_level": 7777,
            "suppressed": 1000,
            "techniques": ["final-flash", "ki-suppression"],
            "items": [{"id": "charm", "name": "Lucky Charm", "attack": 2, "dr": 1, "damage_dice": "1d4"}],
            "traits": [{"id": "blood", "name": "Royal Blood", "attack": 1, "hp_per_turn": 1}],
            "hp": 50,
        },
        {"id": "bo"},
    ],
    "steps": [
        {"by": "ana", "use": "physical-strikes", "at": "bo", "dice": {"attack": 10}},
        {"by": "ana", "do": "end"},
        {"by": "bo", "do": "resolve"},
        {"by": "bo", "use": "physical-strikes", "at": "ana", "dice": {"attack": 10}},
        {"by": "bo", "do": "end"},
        {"by": "ana", "do": "resolve"},
        {"by": "bo", "do": "concede"},
    ],
}


def test_others_never_see_belongings_unused_techniques_or_a_suppressed_power_level():
    run = Run(read_script(SECRETIVE))
    for played in run:
        shown = msgspec.json.encode(
            (played.events, RULESET.view(run.state, Viewer(frozenset(["bo"]))))
        ).decode()
        assert not [word for word in ("7777", "7,777", "Charm", "Royal", "Flash", "uppress") if word in shown]


def test_the_owner_sees_the_terms_that_others_get_as_one():
    fight = play(SECRETIVE | {"steps": []}).state

    def card(viewer):
        power, attack, *_ = RULESET.view(fight, viewer).cards[0].stats
        return power.note, [(term.label, term.value) for term in attack.terms]

    assert card(SPECTATOR) == ("", [("Gear", 3)])
    assert card(Viewer(frozenset(["ana"]))) == ("7,777 suppressed", [("Lucky Charm", 2), ("Royal Blood", 1)])


def test_a_dance_that_is_begun_is_put_to_the_partner_until_they_answer():
    dancers = [{"id": id, "side": "red", "techniques": ["fusion-dance"]} for id in ("ana", "cy")]
    steps = [{"by": "ana", "use": "fusion-dance", "at": "cy"}, {"by": "ana", "do": "end"}]
    fight = play(
        {"fighters": [*dancers, {"id": "bo"}], "steps": [*steps, {"by": "cy", "do": "resolve"}]}
    ).state
    assert RULESET.prompt(fight).question.startswith("ana has begun the Fusion Dance")
    RULESET.apply(fight, Command("cy", "fusion-dance", {"at": "ana"}), RandomDice())
    assert RULESET.prompt(fight).question.startswith("Left this turn")
    assert not any(card.badges for card in RULESET.view(fight, SPECTATOR).cards)


def test_the_weaker_fighters_card_says_what_they_are_up_against():
    [league] = RULESET.view(play(ATTACKED).state, SPECTATOR).cards[0].versus
    assert league.value == "League 0 (theirs 1)"
    assert league.note == "Bo is League 1 above, with +1 Attack, +1 Defense, +2 DR and +1 damage"
