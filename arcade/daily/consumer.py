from django.utils import timezone

from arcade.daily import plays
from arcade.rules.daily import PLAY_MS
from game.models import Mode
from game.runs.consumer import RunConsumer


class DailyConsumer(RunConsumer):
    modes = (Mode.DAILY,)
    last_ms = PLAY_MS

    def on_over(self) -> bool:
        return plays.seal(run_id=self.run.pk, now=timezone.now())
