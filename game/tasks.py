from celery import shared_task
from django.utils import timezone

from game.highscore import judging
from game.pictures import unsplash
from game.solo import closing


@shared_task
def close_overdue_runs() -> None:
    closing.close_overdue(now=timezone.now())


@shared_task
def fill_unsplash_bank() -> None:
    unsplash.fill_in_background()


@shared_task
def judge_high_scores() -> None:
    judging.judge_due(now=timezone.now())
