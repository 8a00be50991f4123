from datetime import timedelta

from django.utils import timezone

from battles.lab import running
from battles.models import Study
from dragonworld.server.jobs import job

KEPT_DAYS = 30


@job(every=60, heavy=True)
def run_studies() -> bool:
    return running.advance()


@job(every=3600)
def clear_away_studies() -> None:
    Study.objects.filter(created_at__lt=timezone.now() - timedelta(days=KEPT_DAYS)).only("pk").delete()
