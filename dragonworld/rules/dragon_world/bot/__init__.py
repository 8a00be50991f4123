"""The sparring bot. It picks among the gate's options, and knows others only by their cards."""

from dragonworld.rules.dragon_world.bot import easy, strong
from dragonworld.rules.dragon_world.gate import situation
from dragonworld.rules.dragon_world.state import Fight
from dragonworld.rules.moves import Command, Prompt

LEVELS = {"easy": easy.choose, "strong": strong.choose}


def choose(fight: Fight, prompt: Prompt, level: str) -> Command:
    assert fight.turn
    return LEVELS[level](situation(fight, fight.turn), prompt)
