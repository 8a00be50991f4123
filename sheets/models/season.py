"""What lasts from one Quarter to the next. Quarters are counted as `World.quarter` counts them."""

from django.db import models
from django.db.models import Q


class Wound(models.Model):
    class Kind(models.TextChoices):
        CRIPPLED = "crippled"
        SEVERED = "severed"

    class Limb(models.TextChoices):
        LEFT_ARM = "left-arm", "left arm"
        RIGHT_ARM = "right-arm", "right arm"
        LEFT_LEG = "left-leg", "left leg"
        RIGHT_LEG = "right-leg", "right leg"
        TAIL = "tail", "tail"

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="wounds")
    limb = models.CharField(max_length=10, choices=Limb)
    kind = models.CharField(max_length=10, choices=Kind)
    heals_at = models.PositiveIntegerField(null=True, blank=True, db_index=True)  # as this Quarter begins

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["character", "limb"], name="a_limb_has_one_wound"),
            models.CheckConstraint(  # R151
                condition=Q(kind="crippled", heals_at__isnull=False) | Q(kind="severed", heals_at=None),
                name="only_crippled_limbs_heal",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.get_limb_display()}"


class Activity(models.Model):
    """The one timed thing that a character is doing. With a destination it is travel (R149)."""

    character = models.OneToOneField("sheets.Character", models.CASCADE, related_name="activity")
    name = models.CharField(max_length=80)
    quarters = models.PositiveSmallIntegerField()  # its full length, which starts again after a death
    ends_at = models.PositiveIntegerField(db_index=True)  # as this Quarter begins
    destination = models.ForeignKey("world.Location", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name_plural = "activities"
        constraints = [models.CheckConstraint(condition=Q(quarters__gte=1), name="an_activity_takes_time")]

    def __str__(self) -> str:
        return self.name


class Trip(models.Model):
    """A teleport, counted against its Quarter's allowance (R124)."""

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="trips")
    quarter = models.PositiveIntegerField()
    technique = models.CharField(max_length=60)
    destination = models.ForeignKey("world.Location", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.technique} to {self.destination}"
