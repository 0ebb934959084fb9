from datetime import datetime

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from arcade.daily import paying, plays
from arcade.daily import sparring as daily_bots
from arcade.pools import paying as pools
from arcade.potato import playing
from arcade.potato import sparring as potato_bots
from game.timers import each_alone


@shared_task
def run_games() -> None:
    run_due(now=timezone.now())


@shared_task
def seat_bots() -> None:
    if not settings.CHAIN_URL:
        potato_bots.seat_bots(now=timezone.now())


def run_due(*, now: datetime) -> None:
    bots = [] if settings.CHAIN_URL else [potato_bots.move_bots, daily_bots.move_bots]
    each_alone(
        [*bots, playing.referee_due, plays.count_due, paying.pay_due, pools.pay_due],
        lambda timer: timer(now=now),
    )
