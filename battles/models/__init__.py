from battles.models.aftermath import Aftermath
from battles.models.fight import Fight, Participant
from battles.models.log import Entry, Remark

__all__ = ["Aftermath", "Entry", "Fight", "Participant", "Remark"]
