from celery import shared_task
from django.conf import settings
from django.utils import timezone

from rooms import quick, refereeing, sparring


@shared_task
def referee_rooms() -> None:
    refereeing.referee_due(now=timezone.now())
    quick.pair_due(now=timezone.now())


@shared_task
def seat_bots() -> None:
    if not settings.CHAIN_URL:
        sparring.seat_bots(now=timezone.now())


@shared_task
def move_bots() -> None:
    if not settings.CHAIN_URL:
        sparring.move_bots(now=timezone.now())
