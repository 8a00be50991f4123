import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Upper
from django.utils import timezone

JOINERS = "\u200c\u200d"  # Persian and Indic spelling needs these


def validate_username(name: str) -> None:
    # Django's own validator refuses the combining marks that Hindi, Thai and many others are written with.
    allowed = all(unicodedata.category(sign)[0] in "LMN" or sign in f" ._-'・{JOINERS}" for sign in name)
    if not allowed or "  " in name or not any(sign.isalnum() for sign in name):
        raise ValidationError("Use letters of any script, digits, single spaces and . _ - ' only.")


USERNAME_VALIDATORS = [validate_username]


class Topic(models.TextChoices):
    """What a notice is about. Each person chooses which of these reach them outside the site."""

    TURN = "turn", "It is my turn"
    DEADLINE = "deadline", "My deadline is near"
    CHALLENGE = "challenge", "I am challenged or invited"
    RESULT = "result", "A fight of mine ends"
    VERDICT = "verdict", "A GM gives a verdict"
    NEWS = "news", "There is other news"


def usual_pings() -> list[str]:
    return [Topic.TURN.value, Topic.DEADLINE.value, Topic.CHALLENGE.value, Topic.VERDICT.value]


class UserManager(BaseUserManager["User"]):
    def create_user(self, username: str, email: str = "", password: str | None = None, **more: Any) -> User:
        user = self.model(username=User.normalize_username(username), email=email, **more)
        user.set_password(password)
        user.save()
        return user

    def gms(self) -> models.QuerySet[User]:
        return self.filter(is_gm=True, is_active=True)

    def create_superuser(self, username: str, password: str | None = None) -> User:
        return self.create_user(username, password=password, is_gm=True)


class User(AbstractBaseUser):
    username = models.CharField(max_length=40, unique=True, validators=USERNAME_VALIDATORS)
    email = models.EmailField("e-mail", blank=True, help_text="Set only once its owner has confirmed it.")
    is_gm = models.BooleanField("GM", default=False)
    is_active = models.BooleanField(default=True, help_text="Off while suspended, and once deleted.")
    date_joined = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    discord_id = models.CharField(max_length=20, blank=True)
    discord_topics = ArrayField(models.CharField(choices=Topic), default=usual_pings, blank=True)
    email_topics = ArrayField(models.CharField(choices=Topic), default=list, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Upper("username"), name="one_username_in_any_case")]

    # There are two roles, so the admin's questions about permissions all have one answer.

    @property
    def is_staff(self) -> bool:
        return self.is_gm

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_gm

    def has_module_perms(self, app_label: str) -> bool:
        return self.has_perm(app_label)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=4, help_text="The secret's last characters, to tell tokens apart.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_of_a_name")]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that lets people sign up while the world is closed."""

    code = models.CharField(max_length=40, unique=True)
    note = models.CharField(max_length=100, blank=True)
    uses_left = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note or "Invitation"
