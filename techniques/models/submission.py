from django.conf import settings
from django.db import models
from django.utils import timezone

LONGEST_NOTE = 2_000


class Submission(models.Model):
    """One request in the approval queue. What it asks never changes: an edit is a new submission."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for a GM"
        APPROVED = "approved", "Approved"
        CHANGES = "changes", "Changes asked for"
        REJECTED = "rejected", "Rejected"
        REPLACED = "replaced", "Replaced by a newer version"
        WITHDRAWN = "withdrawn", "Withdrawn"

    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=120)  # a newer submission of this kind and subject replaces it
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="submissions")
    # Characters live in an app above this one, so this is no foreign key.
    character_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    title = models.CharField(max_length=300)
    link = models.CharField(max_length=200)
    note = models.TextField(blank=True)
    data = models.JSONField()
    format = models.PositiveSmallIntegerField(default=1)
    submitted_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    reason = models.TextField(blank=True)
    terms = models.JSONField(default=dict, blank=True)  # the GM's answers to the kind's asks, such as a price
    judge = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    judged_at = models.DateTimeField(null=True, blank=True)
    dismissed = models.BooleanField(default=False)  # the player has cleared the verdict from Home

    class Meta:
        verbose_name = "request"
        verbose_name_plural = "approval queue"
        ordering = ["id"]
        indexes = [
            models.Index(fields=["state", "id"], name="submissions_by_state"),
            models.Index(fields=["kind", "subject"], name="submissions_by_subject"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject"], condition=models.Q(state="waiting"), name="one_waiting_version"
            ),
            models.CheckConstraint(
                condition=~models.Q(state__in=["changes", "rejected"], reason=""), name="a_no_has_a_reason"
            ),
        ]

    def __str__(self) -> str:
        return self.title
