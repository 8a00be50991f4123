from django.db import models
from django.db.models import Q


class RankPurchase(models.Model):
    """One Skill Point spent on one rank. A skill's rank is the number of its rows."""

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="rank_purchases")
    skill = models.CharField(max_length=20)
    rank = models.PositiveSmallIntegerField()
    point = models.PositiveSmallIntegerField()  # which of the character's Skill Points paid for it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "skill", "rank"], name="a_rank_is_bought_once"),
            models.UniqueConstraint(fields=["character", "point"], name="a_point_is_spent_once"),
            models.CheckConstraint(condition=Q(rank__range=(1, 8)), name="ranks_run_from_f_to_z"),
        ]

    def __str__(self) -> str:
        return f"{self.skill} {self.rank}"


class TechniqueSlot(models.Model):
    """One filled slot. Each further tier of a teleport is a row of its own (R11)."""

    character = models.ForeignKey("sheets.Character", models.CASCADE, related_name="slots")
    position = models.PositiveSmallIntegerField()
    slug = models.CharField(max_length=60, blank=True)  # a premade technique or a teleport's tier
    technique = models.OneToOneField(
        "techniques.Technique", models.CASCADE, null=True, blank=True, related_name="slot"
    )
    learned = models.BooleanField(default=False)  # until then the slot is only reserved, while a GM decides

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["character", "position"], name="a_slot_holds_one_technique"),
            models.UniqueConstraint(
                fields=["character", "slug"], condition=~Q(slug=""), name="a_premade_is_learned_once"
            ),
            models.CheckConstraint(
                condition=Q(slug="", technique__isnull=False) | (~Q(slug="") & Q(technique=None)),
                name="a_slot_is_premade_or_custom",
            ),
        ]

    def __str__(self) -> str:
        return self.slug or str(self.technique)
