"""A person's e-mail address, and resetting a password with or without one."""

from datetime import timedelta

from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse

from dragonworld.world.errors import Denied
from dragonworld.world.models import User
from dragonworld.world.services import limits, outbox, worlds

HOUR = 3600


def _signer(user: User) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"e-mail of {user.pk}")


def change_email(*, user: User, address: str) -> None:
    """Remove the address, or ask a new one to confirm. Until it does, it is sent nothing else."""
    if not address:
        user.email = ""
        user.save(update_fields=["email"])
        return
    if not settings.EMAIL_ENABLED:
        raise Denied("This site has no mail server.")
    limits.limit(what="confirmation e-mails", who=user.pk, most=5, seconds=HOUR)
    link = worlds.absolute(reverse("email-confirm", args=[_signer(user).sign_object(address)]))
    text = f"To get mail for the player {user.username} at this address, open this link within three days:"
    outbox.email(user=user, address=address, subject="Confirm your address", text=f"{text}\n\n{link}")


def address_in(*, user: User, key: str) -> str:
    try:
        return str(_signer(user).unsign_object(key, max_age=timedelta(days=3)))
    except signing.BadSignature:
        raise Denied("That link has expired, or is for another account. Ask for a new one.") from None


def confirm_email(*, user: User, key: str) -> None:
    user.email = address_in(user=user, key=key)
    user.save(update_fields=["email"])


def reset_link(user: User) -> str:
    """Good once, for three days, and only until its person next signs in."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return worlds.absolute(reverse("account_reset_password_from_key", kwargs=parts))


def mail_reset_link(*, name: str) -> None:
    """Mail a link to the accounts of this name or address. The asker never learns whether there were any."""
    limits.limit(what="resets for that account", who=name.casefold(), most=3, seconds=HOUR)
    match = {"email__iexact": name} if "@" in name else {"username__iexact": User.normalize_username(name)}
    for user in User.objects.filter(is_active=True, **match).exclude(email=""):
        text = f"To choose a new password for {user.username}, open this link. If you did not ask, ignore it."
        outbox.email(user=user, subject="Reset your password", text=f"{text}\n\n{reset_link(user)}")
