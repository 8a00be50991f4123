"""Power Ratio: no HP and no attack roll, only one fighter's power against another's."""

from dragonworld.rules.power_ratio.ruleset import PowerRatio

RULESET = PowerRatio()
