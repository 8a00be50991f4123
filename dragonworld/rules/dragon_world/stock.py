"""The forms, items and traits that a new world starts with."""

from dragonworld.rules.dragon_world.gear import STARTING_GEAR

__all__ = ["STARTING_GEAR"]
