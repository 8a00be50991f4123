from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from dragonworld.rules.moves import Entrant
from dragonworld.world.models import User


class Fight(models.Model):
    class Kind(models.TextChoices):
        SPAR = "spar", "Friendly spar"  # by consent, and changes no sheet
        REAL = "real", "Challenge"
        PRACTICE = "practice", "Practice"  # seen only by whoever started it

    class Status(models.TextChoices):
        INVITING = "inviting"
        CALLED_OFF = "called-off", "Called off"
        LIVE = "live"
        FINISHED = "finished"
        VOID = "void"

    game = models.CharField(max_length=30)
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.INVITING)
    title = models.CharField(max_length=200)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=40, blank=True)  # the token of a visitor who practises
    house = models.JSONField(default=dict, blank=True)  # the house rules as they stood at the start
    show_odds = models.BooleanField(default=True)
    table_dice = models.BooleanField(default=False)
    discord_thread = models.CharField(max_length=20, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)  # when its aftermath reached the sheets
    winner = models.CharField(max_length=60, blank=True)  # a side; empty in a draw

    # A command needs this row alone, so its cost does not grow with the log.
    number = models.PositiveIntegerField(default=0)  # of the last entry
    decided = models.PositiveIntegerField(default=0)  # the last entry that changed what may be done
    opening = models.BinaryField(default=b"")  # the first record, which others are packed against
    head = models.BinaryField(default=b"")  # the last record, packed against the first
    turn = models.PositiveIntegerField(default=0)
    waiting_for = models.CharField(max_length=60, blank=True)  # an entrant, or the GM

    clock_hours = models.PositiveSmallIntegerField(null=True, blank=True)  # null: there is no clock
    deadline = models.DateTimeField(null=True, blank=True)  # null while the clock is stopped
    clock_left = models.DurationField(null=True, blank=True)  # what a stopped clock had left
    clock_for = models.CharField(max_length=80, blank=True)  # the turn and entrant that the clock is timing
    paused = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["status", "-id"], condition=~Q(kind="practice"), name="public_fights"),
            models.Index(fields=["id"], condition=Q(status__in=["inviting", "live"]), name="open_fights"),
            models.Index(fields=["id"], condition=Q(waiting_for="@gm"), name="questions_for_a_referee"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(status="live") | Q(deadline=None), name="only_live_fights_have_deadlines"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.pk])


class Participant(models.Model):
    """A character's place in a fight. It outlives the character and the account."""

    class Status(models.TextChoices):
        INVITED = "invited"
        ASKING = "asking", "Asking to join"
        IN = "in", "Ready"
        OUT = "out"  # declined, turned away, or joined in a part of the fight that was rewound

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="participants", db_index=False)
    character = models.ForeignKey(
        "sheets.Character",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="participations",
        db_index=False,
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="participations",
        db_index=False,
    )
    status = models.CharField(max_length=10, choices=Status, default=Status.IN)
    entrant = models.CharField(max_length=60)  # its id in the rules
    name = models.CharField(max_length=80)
    side = models.CharField(max_length=60)
    is_npc = models.BooleanField(default=False)  # any GM plays it
    bot = models.CharField(max_length=20, blank=True)  # the level of the bot that plays it
    sheet = models.JSONField(default=dict, blank=True)  # as it entered the fight; private
    joined_at = models.PositiveIntegerField(default=0)  # the entry that brought it in
    won = models.BooleanField(null=True, blank=True)  # null until the fight is finished
    condition = models.CharField(max_length=12, blank=True)  # how the fight left it

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["character", "-fight"], name="a_characters_fights"),
            models.Index(fields=["user", "-fight"], name="a_users_fights"),
            models.Index(fields=["user"], condition=Q(won=None), name="undecided_places"),
            models.Index(fields=["fight"], condition=Q(won=None, is_npc=True), name="undecided_npcs"),
            models.Index(fields=["fight"], condition=Q(status="asking"), name="requests_to_join"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["fight", "entrant"], name="entrants_differ"),
            models.UniqueConstraint(
                fields=["fight", "character"], condition=~Q(status="out"), name="a_character_enters_once"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def as_entrant(self) -> Entrant:
        return Entrant(self.entrant, self.name, self.side, self.sheet)

    def answers_to(self, user: User) -> bool:
        return user.is_gm if self.is_npc else self.user_id == user.pk
