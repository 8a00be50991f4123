from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper

from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.models.fields import HugeIntegerField


def default_games() -> list[str]:
    return [DEFAULT_GAME]


class World(models.Model):
    """One installation is one community's world, so this table has one row."""

    name = models.CharField(max_length=60, default="Dragon World")
    welcome = models.TextField(max_length=1000, blank=True)
    open_signup = models.BooleanField(default=True)
    setup_digest = models.CharField(max_length=64, blank=True)

    games = ArrayField(models.CharField(), default=default_games)
    house_rules = models.JSONField(
        default=dict, blank=True, help_text="What differs from the defaults, by game."
    )
    show_odds = models.BooleanField(default=True)
    turn_hours = models.PositiveSmallIntegerField(default=24)
    starting_power = HugeIntegerField(default=1000)
    starting_zeni = HugeIntegerField(default=1000)
    starting_slots = models.PositiveSmallIntegerField(default=7)
    starting_techniques = models.PositiveSmallIntegerField(default=5)

    quarter = models.PositiveIntegerField(default=0, help_text="How many Quarters have turned.")
    epoch = models.IntegerField(
        default=900 * 4, help_text="The first Quarter's date, in Quarters since Age 0."
    )
    quarter_exp = models.PositiveIntegerField(default=100)
    quarter_days = models.PositiveSmallIntegerField(default=7)
    time_zone = models.CharField(max_length=60, default="America/New_York")
    next_quarter_at = models.DateTimeField(null=True, blank=True, help_text="Empty if only a GM turns it.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_world"),
            models.CheckConstraint(
                condition=Q(turn_hours__gt=0, quarter_days__gt=0, starting_power__gt=0, starting_zeni__gte=0),
                name="world_numbers_in_range",
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Location(models.Model):
    class Realm(models.TextChoices):
        UNIVERSE = "universe", "Living Universe"
        AFTERLIFE = "afterlife", "Afterlife"

    class Role(models.TextChoices):
        """The places that the rules send characters to, whatever a GM names them."""

        START = "start", "New characters start here"
        MARKET = "market", "Items sell at list price"
        CHECK_IN = "check-in", "The dead arrive here"
        HEAVEN = "heaven", "The Good may go here"
        HELL = "hell", "The Evil are sent here"

    name = models.CharField(max_length=60)
    realm = models.CharField(choices=Realm, default=Realm.UNIVERSE)
    role = models.CharField(choices=Role, blank=True)
    description = models.CharField(max_length=300, blank=True)
    journey = models.PositiveSmallIntegerField(default=1, help_text="Quarters to travel here.")
    planet = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["-realm", "name"]
        constraints = [
            models.UniqueConstraint(
                Upper("name"), name="one_location_of_a_name", violation_error_message="That name is taken."
            ),
            models.UniqueConstraint(fields=["role"], condition=~Q(role=""), name="one_location_in_a_role"),
        ]

    def __str__(self) -> str:
        return self.name
