from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower


class GearKind(models.TextChoices):
    FORM = "form", "Transformation"
    ITEM = "item"
    TRAIT = "trait"
    RACE = "race"


class Gear(models.Model):
    """A Transformation, item, trait or race, as a GM defines it."""

    name = models.CharField(max_length=60)
    slug = models.SlugField(
        max_length=80, unique=True, editable=False
    )  # its id in fights, so it never changes
    kind = models.CharField(max_length=10, choices=GearKind, default=GearKind.ITEM)
    description = models.TextField(max_length=2000, blank=True)
    effects = models.JSONField(default=dict, blank=True)  # in the shape that the rules read
    price = models.PositiveBigIntegerField(
        null=True,
        blank=True,
        help_text="In Zeni. With no price it is not on sale, and players ask a GM for it.",
    )
    is_open = models.BooleanField(
        "open to all", default=False, help_text="A race that any player may choose without asking a GM."
    )
    is_sample = models.BooleanField("sample", default=False, help_text="Our own example, not the book's.")

    class Meta:
        ordering = ["kind", "name"]
        verbose_name = "form, item, trait or race"
        verbose_name_plural = "forms, items, traits and races"
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="gear_name_is_unique", violation_error_message="That name is taken."
            ),
            models.CheckConstraint(
                condition=Q(kind=GearKind.ITEM) | Q(price=None),
                name="only_items_are_sold",
                violation_error_message="Only an item can have a price.",
            ),
            models.CheckConstraint(
                condition=Q(kind=GearKind.RACE) | Q(is_open=False),
                name="only_races_are_open",
                violation_error_message="Only a race can be open to all.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def repair_cost(self) -> int:
        """Zeni to repair or recharge it after each battle."""
        return int(self.effects.get("repair", 0))

    @property
    def is_consumable(self) -> bool:
        return bool(self.effects.get("consumable"))


class Holding(models.Model):
    """One thing that a character has. Three Senzu Beans are three rows."""

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="holdings")
    gear = models.ForeignKey(Gear, models.PROTECT, related_name="holdings")
    needs_repair = models.BooleanField(default=False)
    stowed = models.BooleanField(default=False)  # left out of fights, though it can still be looted
    conjured_by = models.OneToOneField(  # R96: the one copy that Magic Materialization keeps in being
        "sheets.Character", models.SET_NULL, null=True, blank=True, related_name="conjured"
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.gear.name
