from django.db import models


class Pulse(models.Model):
    """When a server last showed that the site was up. The table has one row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up at {self.at}"
