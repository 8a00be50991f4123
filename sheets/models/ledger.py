from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from dragonworld.world.models.fields import HugeIntegerField


class Account(models.TextChoices):
    """What an entry changes. All but the last two are fields of a character."""

    POWER_LEVEL = "power_level", "Power Level"
    SKILL_POINTS = "skill_points", "Skill Points"
    ZENI = "zeni", "Zeni"
    EXP = "exp", "EXP"
    BONUS_EXP = "bonus_exp", "Bonus EXP"
    DRAGON_BALLS = "dragon_balls", "Dragon Balls"
    HP_LOST = "hp_lost", "HP lost"
    KI_LOST = "ki_lost", "Ki lost"
    GEAR = "gear", "Belongings"
    NOTE = "note", "Other changes"


COUNTED = tuple(account for account in Account if account not in (Account.GEAR, Account.NOTE))


class LedgerEntry(models.Model):
    """One change to a sheet. Entries are never edited: a mistake is put right by another."""

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="ledger", db_index=False)
    account = models.CharField(max_length=15, choices=Account)
    amount = HugeIntegerField(default=0)
    gear = models.ForeignKey("sheets.Gear", models.PROTECT, null=True, blank=True, related_name="+")
    what = models.CharField(max_length=300, blank=True)  # a change that is not a number, in words
    reason = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    fight_id = models.BigIntegerField(null=True, blank=True)
    at = models.DateTimeField(db_default=Now())

    class Meta:
        verbose_name_plural = "ledger entries"
        indexes = [
            models.Index(fields=["character", "id"], name="ledger_in_order"),
            models.Index(fields=["fight_id"], condition=Q(fight_id__isnull=False), name="ledger_by_fight"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(account__in=Account.values), name="account_is_known"),
            models.CheckConstraint(
                condition=Q(account=Account.GEAR, gear__isnull=False)
                | (~Q(account=Account.GEAR) & Q(gear=None)),
                name="gear_entries_name_their_gear",
            ),
            models.CheckConstraint(
                condition=Q(account=Account.NOTE, amount=0) | (~Q(account=Account.NOTE) & ~Q(amount=0)),
                name="only_notes_have_no_amount",
            ),
        ]

    def __str__(self) -> str:
        if self.account == Account.NOTE:
            return self.what
        size = abs(self.amount)
        if self.account == Account.GEAR:
            return f"{'Gained' if self.is_gain else 'Lost'} {f'{size:,} × ' * (size > 1)}{self.gear}"
        if self.account in (Account.HP_LOST, Account.KI_LOST):
            return f"{size:,} {self.get_account_display()}".replace(
                "lost", "regained" if self.is_gain else "lost"
            )
        return f"{'+' if self.is_gain else '−'}{size:,} {self.get_account_display()}"

    @property
    def is_gain(self) -> bool:
        return (self.amount > 0) != (self.account in (Account.HP_LOST, Account.KI_LOST))
