from django.conf import settings
from django.db import models

from techniques.models.submission import Submission

LONGEST_NAME = 60
LONGEST_DESCRIPTION = 4_000


class Technique(models.Model):
    """A custom technique as its owner last wrote it. Fights use `approved`, never these fields."""

    owner = models.ForeignKey(  # an NPC's techniques have none
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="techniques"
    )
    is_draft = models.BooleanField(default=True)  # until it goes into a character's slot
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(blank=True)
    build = models.JSONField()  # answers to the game's `technique_asks`
    # Both hold a frozen copy of the game, name, description and build.
    submitted = models.ForeignKey(Submission, models.SET_NULL, null=True, blank=True, related_name="+")
    approved = models.ForeignKey(Submission, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=~models.Q(name=""), name="a_technique_has_a_name")]

    def __str__(self) -> str:
        return self.name
