"""The house's answers to what Power Ratio's text leaves out, or gets backwards."""

from dragonworld.rules.ruleset import Convention
from dragonworld.rules.shared import game
from dragonworld.rules.shared.asks import LAST_STANDING, our_number, our_pick, our_switch, turn_order

HOUSE = (
    our_number("actions", "Actions a turn", 1, 1, 10),
    our_pick("rows", "A ratio between two rows takes", {"down": "The lower", "nearest": "The nearer"}),
    our_switch(
        "sum_shifts",
        "Shifts are summed, and then kept within the table",
        help="Off: each in turn stops at the table's end, in the order that the log lists them.",
    ),
    our_switch(
        "damage_scales",
        "Damage leaves a share of power, which later multipliers keep",
        help="Off: it is a flat amount, so Attacks, Power-Ups and Modes add in full, "
        "and a fighter can fall when one ends.",
    ),
    our_switch("fast_dodge_only", "A Fast defender is better only at Dodging"),
    our_switch("reflect_flat", "Reflected damage comes flat off power", help="Off: it is read on the table."),
    our_switch("karma_defends", "Only Karma defends against a Nonlethal attack"),
    our_switch(
        "roll_under",
        "Mode and Cool rolls succeed at or under the score",
        False,
        "As printed they succeed at or over it, so a new Mode always works and a higher score hinders.",
    ),
    our_switch(
        "ask_defences",
        "The GM is asked to allow each defence that works",
        False,
        "Defences are free, so equals never land a blow unless the GM denies one.",
    ),
    our_number("scene", "Rounds in a Scene", 0, help="0 is the whole fight."),
    our_number("karma_least", "Karma needed to spend a point", 1, -10, 10),
    our_switch("sure_cancel", "A sure hit and a sure defence cancel out", help="Off: the defence wins."),
    our_switch("escape_cancels", "Escaping death cancels the blow", help="Off: it takes 2/3 of power."),
    our_number("seeking", "Further tries of a Seeking attack", 1, 1, 10),
    turn_order("listed"),
    LAST_STANDING,
)

CONVENTIONS = (
    *game.CONVENTIONS,
    Convention(
        "Power is never rounded, and a Reflect never adds to it", "A GM can set current power from the desk."
    ),
    Convention(
        "A fighter is out on a kill row, at 0 power or on yielding",
        "From the desk, a GM can take a fighter out sooner, or set their power and bring them back.",
    ),
    Convention(
        "A Karma shift moves the damage row of attacks, or the defence row of defences",
        "A GM can move either row with a modifier from the desk.",
    ),
    Convention(
        "If all who stand are incapacitated in an endless Scene, it is a draw",
        "A GM can rewind, and end the Scene or the fight.",
    ),
)
