"""The DBU RPG's chapter on attacking: Strike against Dodge, Ki wagers and Energy Charges."""

from dragonworld.rules.dbu.ruleset import DBU

RULESET = DBU()
