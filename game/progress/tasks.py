from celery import shared_task
from django.utils import timezone

from game.progress import counting, news
from players import mailing


@shared_task
def catch_up() -> None:
    counting.catch_up(now=timezone.now())
    news.tell_of_rewards(now=timezone.now())
    news.announce_due(now=timezone.now())


@shared_task
def mail_notifications() -> None:
    mailing.send_due(now=timezone.now())
