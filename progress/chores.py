"""Keeps figures, leaderboards and notices up to date. Whatever changes one of them wakes it."""

from datetime import datetime
from typing import Any

from django.db.models.signals import post_save
from django.utils import timezone

from core import deadlines
from engine import contests
from progress import counting, news
from progress.models import Announcement
from wallet.signals import rewards_settled

FIGURES = "progress.figures"


def register() -> None:
    deadlines.register_chore(FIGURES, catch_up, every_s=10, lease_s=60)
    contests.figures_changed.connect(_wake)
    rewards_settled.connect(_wake)
    post_save.connect(_wake_to_announce, Announcement)


def catch_up(now: datetime) -> datetime | None:
    has_more = counting.catch_up(now=now)
    news.tell_of_rewards(now=now)
    return now + deadlines.SOON if news.announce_due(now=now) or has_more else None


def _wake(now: datetime, **signal: Any) -> None:
    deadlines.wake(FIGURES, at=now)


def _wake_to_announce(instance: Announcement, **signal: Any) -> None:
    if not instance.is_sent:
        deadlines.wake(FIGURES, at=max(timezone.now(), instance.send_at))
