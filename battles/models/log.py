from django.conf import settings
from django.db import models


class Entry(models.Model):
    """One row of a fight's log, numbered from 1. Rows are only ever added."""

    class Kind(models.IntegerChoices):
        OPENING = 0
        MOVE = 1
        AUTOMATIC = 2  # a command that left nothing to decide
        GM = 3, "GM"
        REWIND = 4  # restores the state of the entry that it refers to
        NOTE = 5  # the site's own word: a clock, a request, dice that are owed
        REMARK = 6
        HIDING = 7  # hides the remark that it refers to

    pk = models.CompositePrimaryKey("fight_id", "number")
    fight = models.ForeignKey("battles.Fight", models.CASCADE, related_name="entries", db_index=False)
    # Unconstrained, so that deleting an account edits no row.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_constraint=False,
        db_index=False,
    )
    at = models.DateTimeField()
    number = models.PositiveIntegerField()
    refers_to = models.PositiveIntegerField(null=True)
    kind = models.PositiveSmallIntegerField(choices=Kind)
    data = models.BinaryField()  # a `battles.records.Record`, which starts with its format version

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Remark(models.Model):
    """What a person wrote beside an entry: roleplay, or a GM's reason."""

    fight = models.ForeignKey("battles.Fight", models.CASCADE, related_name="remarks", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="remarks")
    text = models.TextField()
    hidden = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="an_entry_has_one_remark")]

    def __str__(self) -> str:
        return self.text[:40]
