"""What people do to their own accounts."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from dragonworld.server.queries import compiled
from dragonworld.world import hooks
from dragonworld.world.errors import Denied
from dragonworld.world.models import Outgoing, User
from dragonworld.world.services import worlds

EXPORT_FORMAT = 1
NAME_TAKEN = "Someone already has that name."


@compiled
def _held(user_id: int) -> QuerySet[User, int]:
    return User.objects.select_for_update(no_key=True).filter(pk=user_id).values_list("pk", flat=True)


def hold(user: User) -> None:
    """Lock an account until the transaction ends, so that two requests cannot both take its last room."""
    if not _held(user.pk):
        raise Denied("That account no longer exists.")


def save_new(*, user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Denied(NAME_TAKEN, "username") from None


def choose_pings(*, user: User, discord_id: str, discord_topics: list[str], email_topics: list[str]) -> None:
    user.discord_id, user.discord_topics, user.email_topics = discord_id, discord_topics, email_topics
    user.save(update_fields=["discord_id", "discord_topics", "email_topics"])


def linked_discord(user: User) -> SocialAccount | None:
    account: SocialAccount | None = SocialAccount.objects.filter(user=user).first()
    return account


@transaction.atomic
def link_discord(*, user: User, account: SocialAccount) -> None:
    """Link an account that Discord has just vouched for, in place of any other."""
    linked, _ = SocialAccount.objects.get_or_create(
        provider=account.provider, uid=account.uid, defaults={"user": user, "extra_data": account.extra_data}
    )
    if linked.user_id != user.pk:
        raise Denied("That Discord account is linked to another player here.")
    SocialAccount.objects.filter(user=user).exclude(pk=linked.pk).delete()
    user.discord_id = account.uid
    user.save(update_fields=["discord_id"])


@transaction.atomic
def unlink_discord(*, user: User) -> None:
    if not user.has_usable_password():
        raise Denied("Set a password first, or you would have no way to sign in.")
    SocialAccount.objects.filter(user=user).delete()
    user.discord_id = ""
    user.save(update_fields=["discord_id"])


def export(*, user: User) -> dict[str, Any]:
    """All that the site holds about a person, but for their secrets."""
    fields = ("username", "email", "is_gm", "date_joined", "discord_id", "discord_topics", "email_topics")
    data = {
        "format": EXPORT_FORMAT,
        "world": worlds.current().name,
        "exported_at": timezone.now(),
        "account": {name: getattr(user, name) for name in fields},
        "discord": list(SocialAccount.objects.filter(user=user).values_list("extra_data", flat=True)),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "used_at")),
        "inbox": list(user.notices.order_by("id").values("topic", "text", "url", "created_at", "read")),
    }
    for part in hooks.EXPORTS:
        data |= part(user)
    return data


def require_another_gm(user: User) -> None:
    """Call with the world locked, so that two GMs cannot both leave."""
    if list(User.objects.gms()[:2]) == [user]:
        raise Denied("A world needs a GM. Appoint another first.")


@transaction.atomic
def delete(*, user: User) -> None:
    """Erase a person. Their row stays, nameless, so that the fights they were in still add up."""
    worlds.locked()
    require_another_gm(user)
    for erase in hooks.ERASERS:
        erase(user)
    user.notices.all().delete()
    user.api_tokens.all().delete()
    SocialAccount.objects.filter(user=user).delete()
    EmailAddress.objects.filter(user=user).delete()
    Outgoing.objects.filter(recipient=user).delete()
    user.username = f"Deleted #{user.pk}"  # nobody can sign up with a # in their name
    user.email = user.discord_id = ""
    user.is_gm = user.is_active = False
    user.last_login, user.deleted_at = None, timezone.now()
    user.set_unusable_password()
    user.save()
