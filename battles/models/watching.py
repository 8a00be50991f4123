from django.db import models

FIRST_RATING = 1500


class KeptRecap(models.Model):
    """A `battles.watching.recap.Recap`. It is worked out from the log, so it can be deleted at any time."""

    fight = models.OneToOneField("battles.Fight", models.CASCADE, primary_key=True, related_name="+")
    through = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Recap through entry {self.through}"


class Standing(models.Model):
    """A character's record in one kind of fight: the sum of their results."""

    character = models.ForeignKey(
        "sheets.Character", models.CASCADE, related_name="standings", db_index=False
    )
    game = models.CharField(max_length=40)
    kind = models.CharField(max_length=10)
    rating = models.IntegerField(default=FIRST_RATING)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["game", "kind", "-rating", "id"], name="the_ladder")]
        constraints = [models.UniqueConstraint(fields=["character", "kind"], name="one_standing_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}–{self.draws}"


class Result(models.Model):
    """What one fight did to a standing, kept so that a rewind or a void can take it back."""

    class Verdict(models.TextChoices):
        WIN = "wins", "Won"  # each value names the field that counts it
        LOSS = "losses", "Lost"
        DRAW = "draws", "Drew"

    fight = models.ForeignKey("battles.Fight", models.CASCADE, related_name="results", db_index=False)
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="results", db_index=False)
    verdict = models.CharField(max_length=6, choices=Verdict)
    change = models.SmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["standing", "-id"], name="results_newest_first")]
        constraints = [models.UniqueConstraint(fields=["fight", "standing"], name="a_fight_counts_once")]

    def __str__(self) -> str:
        return f"{self.get_verdict_display()} ({self.change:+})"
