"""What a choice is worth before it is made: exact, from the dice's distributions and the engine's own rules.

The odds hold as things stand, and read nothing of other fighters but what their cards show.
"""

from dragonworld.rules.dragon_world.odds.buttons import figures

__all__ = ["figures"]
