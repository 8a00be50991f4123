from django.db import models


class Aftermath(models.Model):
    """What follows a finished real fight. It changes only while the fight's row is locked."""

    class Stage(models.TextChoices):
        VICTORS = "victors", "The victors are choosing"
        GM = "gm", "Waiting for a GM"
        SETTLED = "settled"

    fight = models.OneToOneField("battles.Fight", models.CASCADE, primary_key=True, related_name="aftermath")
    quarter = models.PositiveIntegerField()  # in which the fight ended, whenever it is settled
    stage = models.CharField(max_length=10, choices=Stage)
    chooser = models.ForeignKey(  # R148: the one victor who enters the kills and shares
        "battles.Participant", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    deadline = models.DateTimeField(null=True, blank=True)  # after it, anyone in the fight may settle
    choices = models.JSONField(null=True, blank=True)  # a `sheets.spoils.Choices`
    plan = models.JSONField(null=True, blank=True)  # the `sheets.aftermath.Plan` that reached the sheets

    class Meta:
        indexes = [
            models.Index(fields=["stage"], condition=~models.Q(stage="settled"), name="open_aftermaths")
        ]

    def __str__(self) -> str:
        return f"After {self.fight}"
