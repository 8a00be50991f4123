from django.db import models
from django.db.models import F, Q


class Offer(models.Model):
    """What one character offers another player's, and which happens only with that player's consent."""

    class Kind(models.TextChoices):
        TELEPORT = "teleport"
        SUCCESSION = "succession"

    kind = models.CharField(max_length=10, choices=Kind)
    host = models.ForeignKey("sheets.Character", models.CASCADE, related_name="offers_made")
    guest = models.ForeignKey("sheets.Character", models.CASCADE, related_name="offers")
    accepted = models.BooleanField(default=False)  # a teleport waits for all of its passengers
    technique = models.CharField(max_length=60, blank=True)
    destination = models.ForeignKey("world.Location", models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["host", "guest", "kind"], name="a_guest_has_one_offer"),
            models.CheckConstraint(condition=~Q(host=F("guest")), name="no_offer_to_oneself"),
        ]

    def __str__(self) -> str:
        if self.kind == self.Kind.TELEPORT:
            return f"{self.host} offers to teleport {self.guest} to {self.destination}"
        return f"{self.host} would retire and name {self.guest} as successor"
