from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from dragonworld.rules.games import DEFAULT_GAME
from dragonworld.world.models.fields import HugeIntegerField
from sheets.models.gear import Gear, Holding

LONGEST_NAME = 60
LONGEST_STORY = 10_000


class Alignment(models.TextChoices):
    GOOD = "good"
    NEUTRAL = "neutral"
    EVIL = "evil"


class Life(models.TextChoices):
    ALIVE = "alive"
    SLAIN = "slain", "Just died"  # has yet to choose between the Afterlife and reincarnation
    DEAD = "dead"  # in the Afterlife or, by their location, visiting the living
    MAIKAI = "maikai", "Lost to Maikai"
    REINCARNATED = "reincarnated"
    RETIRED = "retired"
    DELETED = "deleted"  # emptied, and kept only because fights name them


GONE = (Life.MAIKAI, Life.REINCARNATED, Life.RETIRED, Life.DELETED)


class Character(models.Model):
    owner = models.ForeignKey(  # NPCs have none: every GM plays them
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    game = models.CharField(max_length=40, default=DEFAULT_GAME)
    name = models.CharField(max_length=LONGEST_NAME)
    race = models.CharField(max_length=LONGEST_NAME, blank=True)  # a race that a GM defined is also held
    alignment = models.CharField(max_length=10, choices=Alignment, default=Alignment.NEUTRAL)
    story = models.TextField(blank=True)
    portrait = models.ForeignKey(
        "Portrait", models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    created_at = models.DateTimeField(default=timezone.now)

    is_npc = models.BooleanField("NPC", default=False)
    is_template = models.BooleanField("template", default=False)  # an NPC that exists to be copied
    is_sample = models.BooleanField("sample", default=False)
    is_draft = models.BooleanField(
        "draft", default=False
    )  # a build to try out, which never touches the world
    bot_level = models.CharField(max_length=20, blank=True)  # an NPC that the bot plays, and how well
    shared = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)  # for real fights and transfers

    answers = models.JSONField(default=dict, blank=True)  # to the game's `sheet_asks`
    evolved = models.JSONField(default=dict, blank=True)  # each evolved skill's new name, by its parent
    techniques_forgotten = models.PositiveSmallIntegerField(default=0)

    # Each of these is the sum of its ledger entries, and only the ledger changes it.
    power_level = HugeIntegerField(default=0)
    skill_points = models.PositiveSmallIntegerField(default=0)
    zeni = HugeIntegerField(default=0)
    exp = HugeIntegerField("EXP", default=0)
    bonus_exp = HugeIntegerField("Bonus EXP", default=0)
    dragon_balls = models.PositiveSmallIntegerField(default=0)
    hp_lost = models.PositiveIntegerField("HP lost", default=0)  # until the next Quarter (R150)
    ki_lost = models.PositiveIntegerField("Ki lost", default=0)

    life = models.CharField(max_length=15, choices=Life, default=Life.ALIVE)
    location = models.ForeignKey("world.Location", models.PROTECT, null=True, blank=True, related_name="+")
    suppressed_to = HugeIntegerField(null=True, blank=True)  # only with Ki Suppression learned
    # R149: the last Quarter in which they may not Challenge, and in which they may not be Challenged.
    recovering_through = models.PositiveIntegerField(null=True, blank=True)
    protected_through = models.PositiveIntegerField(null=True, blank=True)
    # The real fight that they are in. Fights live in an app above this one, so this is no foreign key.
    fight_id = models.BigIntegerField(null=True, blank=True, db_index=True)

    # Once in a life.
    awakened = models.BooleanField(default=False)  # R95
    was_successor = models.BooleanField(default=False)  # R154
    materialized = models.ForeignKey("sheets.Gear", models.PROTECT, null=True, blank=True, related_name="+")
    successor = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="predecessors")

    class Meta:
        indexes = [
            models.Index(fields=["name", "id"], name="characters_by_name"),
            models.Index(fields=["-power_level", "id"], name="characters_by_power"),
            models.Index(Coalesce("suppressed_to", "power_level").desc(), "id", name="characters_as_sensed"),
            models.Index(fields=["id"], condition=Q(is_npc=True), name="npcs"),
        ]
        constraints = [
            models.CheckConstraint(condition=~Q(name=""), name="a_character_has_a_name"),
            models.CheckConstraint(
                condition=Q(power_level__gte=0, zeni__gte=0, exp__gte=0, bonus_exp__gte=0),
                name="nobody_is_in_debt",
            ),
            models.CheckConstraint(condition=Q(suppressed_to__gte=0), name="suppression_stops_at_zero"),
            models.CheckConstraint(condition=Q(life__in=Life.values), name="life_is_known"),
            models.CheckConstraint(condition=Q(alignment__in=Alignment.values), name="alignment_is_known"),
            models.CheckConstraint(
                condition=Q(is_npc=True, owner=None) | Q(is_npc=False, is_template=False, bot_level=""),
                name="only_npcs_are_templates_or_bots",
            ),
            models.CheckConstraint(
                condition=Q(is_draft=False) | Q(approved=False, fight_id=None), name="drafts_stay_out_of_play"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/characters/{self.pk}/"

    @property
    def portrait_url(self) -> str:
        """Blank with no portrait. Portraits are public, as fights show them, but cannot be guessed."""
        return f"/portraits/{self.portrait_id}.webp" if self.portrait_id else ""

    def held(self) -> dict[Gear, list[Holding]]:
        """Their holdings, with copies of one thing together."""
        found: dict[Gear, list[Holding]] = {}
        for holding in self.holdings.all():
            found.setdefault(holding.gear, []).append(holding)
        return found

    @property
    def is_gone(self) -> bool:
        return self.life in GONE

    @property
    def is_unbound(self) -> bool:
        """NPCs and drafts take what they like, with no price and no queue."""
        return self.is_npc or self.is_draft


class Portrait(models.Model):
    """Kept in Postgres, so that backups and other servers have it. Copies of a character share one."""

    key = models.CharField(max_length=32, primary_key=True)
    image = models.BinaryField()

    def __str__(self) -> str:
        return self.key
