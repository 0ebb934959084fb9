from celery import shared_task
from django.conf import settings
from django.utils import timezone

from tournaments import creating, directing, sparring


@shared_task
def run_events() -> None:
    directing.direct_due(now=timezone.now())
    creating.schedule_daily_heats(now=timezone.now())


@shared_task
def seat_bots() -> None:
    if not settings.CHAIN_URL:
        sparring.seat_bots(now=timezone.now())
