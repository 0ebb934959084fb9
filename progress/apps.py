from datetime import datetime
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_save
from django.utils import timezone

FIGURES = "figures"  # the kind of its chore


class ProgressConfig(AppConfig):
    name = "progress"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from progress import counting, news
        from progress.models import Announcement
        from wallet.signals import rewards_settled

        def catch_up(now: datetime) -> datetime | None:
            has_more = counting.catch_up(now=now)
            news.tell_of_rewards(now=now)
            return now + deadlines.SOON if news.announce_due(now=now) or has_more else None

        def wake(instance: Any = None, **signal: Any) -> None:
            deadlines.wake(FIGURES, at=max(timezone.now(), getattr(instance, "send_at", timezone.now())))

        deadlines.register_chore(FIGURES, catch_up, every_s=10, lease_s=60)
        contests.figures_changed.connect(wake, weak=False)
        rewards_settled.connect(wake, weak=False)
        post_save.connect(wake, Announcement, weak=False)
