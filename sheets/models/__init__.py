from sheets.models.build import RankPurchase, TechniqueSlot
from sheets.models.character import GONE, Alignment, Character, Life, Portrait
from sheets.models.gear import Gear, GearKind, Holding
from sheets.models.ledger import COUNTED, Account, LedgerEntry
from sheets.models.offer import Offer
from sheets.models.season import Activity, Trip, Wound

__all__ = [
    "COUNTED",
    "GONE",
    "Account",
    "Activity",
    "Alignment",
    "Character",
    "Gear",
    "GearKind",
    "Holding",
    "LedgerEntry",
    "Life",
    "Offer",
    "Portrait",
    "RankPurchase",
    "TechniqueSlot",
    "Trip",
    "Wound",
]
