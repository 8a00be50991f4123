from battles.models.fight import Fight, Participant
from battles.models.log import Entry, Remark

__all__ = ["Entry", "Fight", "Participant", "Remark"]
