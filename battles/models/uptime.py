from django.db import models


class Pulse(models.Model):
    """When a server last showed that the site was up. The table has one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.at}"


class Outage(models.Model):
    """A time when the site was down. Deadlines in the log never change, so a take-back looks these up."""

    began = models.DateTimeField()
    ended = models.DateTimeField()

    def __str__(self) -> str:
        return f"Down from {self.began} to {self.ended}"
