from django.conf import settings
from django.db import models
from django.utils import timezone


class Study(models.Model):
    """One run of the matchup lab. Only its owner sees it, since it holds copies of sheets."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        TIMED_OUT = "timed-out", "Stopped at the time limit"
        FAILED = "failed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="studies")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    fights = models.PositiveIntegerField(default=0)  # played so far, at all points of a sweep
    wanted = models.PositiveIntegerField()
    seconds = models.FloatField(default=0)  # that the lab has spent on it

    # JSON, as `battles.lab.records` reads it.
    design = models.BinaryField()
    matchups = models.BinaryField()
    tallies = models.BinaryField()

    class Meta:
        indexes = [
            models.Index(fields=["seconds"], condition=models.Q(status="running"), name="running_studies")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/lab/{self.pk}/"

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING


class Sample(models.Model):
    """The first fight with each result, kept to be replayed."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="samples", db_index=False)
    point = models.PositiveSmallIntegerField()
    result = models.CharField(max_length=10)  # the winning side, or "Draw"
    recording = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "point", "result"], name="one_sample_a_result")
        ]

    def __str__(self) -> str:
        return f"{self.result} at point {self.point} of study {self.study_id}"
