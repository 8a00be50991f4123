from battles.models.aftermath import Aftermath
from battles.models.fight import Fight, Participant
from battles.models.lab import Sample, Study
from battles.models.log import Entry, Remark
from battles.models.uptime import Outage, Pulse
from battles.models.watching import KeptRecap, Result, Standing

__all__ = [
    "Aftermath",
    "Entry",
    "Fight",
    "KeptRecap",
    "Outage",
    "Participant",
    "Pulse",
    "Remark",
    "Result",
    "Sample",
    "Standing",
    "Study",
]
