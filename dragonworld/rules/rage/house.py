"""The house's answers to what Rage's text leaves out, its hit formula above all."""

from dragonworld.rules.rage.sheet import STATS
from dragonworld.rules.ruleset import Convention
from dragonworld.rules.shared import game
from dragonworld.rules.shared.asks import (
    LAST_STANDING,
    ROUNDING,
    our_number,
    our_pick,
    our_switch,
    turn_order,
)

HOUSE = (
    our_number("starting_rage", "Rage at the start", 0, help="Added to any on the sheet."),
    our_number("out_at", "HP at which a fighter is out", 0, most=100),
    our_number("overkill", "Percent of HP below zero that the victor gains", 100),
    our_number("die", "Sides of the die for attacks, Dodges, Distractions and Ascension", 20, 2, 100),
    our_number(
        "divisor", "Points of a stat for +1 on that die", 4, 1, help="Speed, or a Ki attack's own stat."
    ),
    our_pick("wave_stat", "A Wave is aimed with", STATS, "mp_level"),
    our_switch("tie_hits", "An attack that ties with the Dodge hits"),
    our_number("combo_damage", "Percent of damage that a strike in a combo deals", 50),
    our_number("special_damage", "Percent of damage in a Dragon Rush or an Assault", 100),
    our_number("rush_point", "Percent of damage that a Rush Point adds", 15),
    our_switch("caps_per_strike", "Point limits are for each strike", help="Off: for the whole turn."),
    our_number("five_focus", "Rage for five Focus Points", 100, help="The text has 75, but 20 each."),
    our_switch(
        "block_on_roll",
        "The block modifier adds to the roll, kept within 2 to 19",
        help="Off: it adds to the percentage blocked.",
    ),
    our_number("perfect_block", "Percent of damage taken on a Block of 20", 0, most=100),
    our_switch("beam_pierces", "A Beam ignores Blocks as well as Def", False),
    our_switch("charge_of_max", "A Charge's percentages are of maximum HP and MP", help="Off: of current."),
    our_switch("charge_capped", "A Charge stops at maximum HP and MP"),
    our_switch("charge_repeats", "Past the 24th, free Charges repeat every 11", help="Off: none is free."),
    our_number("power_up_actions", "Actions that a Power Up takes", 1, 1, 5),
    our_switch("own_cooldowns", "Cooldowns count your own turns", help="Off: everyone's."),
    our_number("barrage_most", "Most strikes in a Barrage", 20, 13, 100, "The fewest is 12."),
    turn_order("rolled"),
    ROUNDING,
    LAST_STANDING,
)

CONVENTIONS = (
    *game.CONVENTIONS,
    Convention("Eating a Senzu takes the whole turn", "A GM can give its HP and MP from the desk instead."),
    Convention(
        "After a Counter Barrage, both fighters gain half Rage", "For the full gain, a GM enters double."
    ),
)
