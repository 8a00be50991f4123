from django.db import models
from django.utils import timezone

from dragonworld.world.models.accounts import User


class AuditEntry(models.Model):
    """Something that a GM did. Never edited."""

    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.TextField()
    reason = models.TextField(blank=True)
    url = models.CharField(blank=True)
    own = models.BooleanField(default=False, help_text="It touched one of this GM's own characters.")
    routine = models.BooleanField(default=False, help_text="An NPC's move or a referee's answer in a fight.")

    class Meta:
        verbose_name_plural = "audit entries"
        indexes = [models.Index(fields=["-id"], condition=models.Q(own=True), name="audit_own")]

    def __str__(self) -> str:
        return self.action


class Tally(models.Model):
    """How often something has been done in the present window of a rate limit."""

    key = models.CharField(primary_key=True)
    count = models.PositiveIntegerField()
    resets_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.key
