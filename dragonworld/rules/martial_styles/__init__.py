"""Martial Styles: d20 strikes, and grapples that are won with stamina."""

from dragonworld.rules.martial_styles.ruleset import MartialStyles

RULESET = MartialStyles()
