from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from dragonworld.server.jobs import job
from dragonworld.world.models import Invitation, Notice, Tally

NOTICES_LAST = timedelta(days=180)


@job(every=3600)
def sweep() -> None:
    now = timezone.now()
    SessionStore.clear_expired()
    Tally.objects.filter(resets_at__lt=now).delete()
    Invitation.objects.filter(expires_at__lt=now).delete()
    Notice.objects.filter(created_at__lt=now - NOTICES_LAST, read=True).delete()
