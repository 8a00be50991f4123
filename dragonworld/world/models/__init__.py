from dragonworld.world.models.accounts import ApiToken, Invitation, User
from dragonworld.world.models.messages import Channel, Notice, Outgoing
from dragonworld.world.models.records import AuditEntry, Tally
from dragonworld.world.models.world import Location, World

__all__ = [
    "ApiToken",
    "AuditEntry",
    "Channel",
    "Invitation",
    "Location",
    "Notice",
    "Outgoing",
    "Tally",
    "User",
    "World",
]
