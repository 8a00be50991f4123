import subprocess
import sys

import pytest

from dragonworld.rules.dice import NeedDice, Roll, TableDice


def test_a_table_is_asked_for_the_next_roll_and_told_whose_it_is():
    dice = TableDice([Roll("strike", 10, (7,))])
    assert dice.roll(1, 10, "strike", "ana") == (7,)
    with pytest.raises(NeedDice) as raised:
        dice.roll(2, 6, "dodge", "bo")
    need = raised.value
    assert (need.count, need.sides, need.purpose, need.by) == (2, 6, "dodge", "bo")


def test_real_dice_fall_differently_in_each_process():
    """Outside this process, whose settings seed them."""
    code = "from dragonworld.rules.dice import RandomDice; print(RandomDice().roll(40, 20, 'attack'))"
    assert len({subprocess.check_output([sys.executable, "-c", code]) for _ in range(2)}) == 2
