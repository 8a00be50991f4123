from sheets.sweeps import MOST_POINTS, POWER_LEVEL, MovedRanks, Scale, Swap, Sweep

__all__ = ["MOST_POINTS", "POWER_LEVEL", "MovedRanks", "Scale", "Swap", "Sweep"]
