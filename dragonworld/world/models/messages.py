from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from dragonworld.world.models.accounts import Topic, User


class Notice(models.Model):
    """One line of a person's inbox."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    topic = models.CharField(choices=Topic)
    text = models.TextField()
    url = models.CharField(blank=True)
    key = models.CharField(blank=True, help_text="A person gets one notice of a key.")
    created_at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["user", "-id"], name="notices_newest_first"),
            models.Index(fields=["user"], condition=Q(read=False), name="notices_unread"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["user", "key"], condition=~Q(key=""), name="one_notice_of_a_key")
        ]

    def __str__(self) -> str:
        return self.text


class Route(models.TextChoices):
    PUBLIC = "public", "Fight channel"
    QUEUE = "queue", "GMs' channel"
    EMAIL = "email", "E-mail"


class Channel(models.Model):
    """A Discord webhook. Only its id and token are kept, so nobody can point the server elsewhere."""

    route = models.CharField(primary_key=True, choices=Route)
    webhook_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    gone = models.BooleanField(default=False, help_text="Discord no longer knows it; messages wait.")

    def __str__(self) -> str:
        return self.get_route_display()


class Outgoing(models.Model):
    """A message in the outbox. It is deleted once it has been delivered."""

    route = models.CharField(choices=Route)
    thread = models.CharField(max_length=20, blank=True)
    text = models.TextField()
    pings = ArrayField(models.CharField(), default=list, blank=True)
    recipient = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    address = models.EmailField(blank=True)
    subject = models.CharField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    problem = models.CharField(blank=True)
    refused = models.BooleanField(default=False, help_text="Set aside for a GM, so that others can pass.")

    class Meta:
        indexes = [models.Index(fields=["route", "id"], condition=Q(refused=False), name="outbox_in_order")]

    def __str__(self) -> str:
        return self.text[:60]
