"""Dragon World. `R12` and `E3` in comments and refusals are the project's rulings and errata."""

from dragonworld.rules.dragon_world.ruleset import DragonWorld

RULESET = DragonWorld()
