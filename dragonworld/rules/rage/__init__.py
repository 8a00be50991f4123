"""Rage: combos, Ki attacks and special moves, paid for from a Rage meter."""

from dragonworld.rules.rage.ruleset import Rage

RULESET = Rage()
