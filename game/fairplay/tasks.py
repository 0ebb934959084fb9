from celery import shared_task
from django.utils import timezone

from game.fairplay import deciding


@shared_task
def release_overdue() -> None:
    deciding.close_overdue(now=timezone.now())
