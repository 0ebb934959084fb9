from django.utils import timezone

from game.highscore.sealing import seal_run
from game.models import Mode
from game.runs.consumer import RunConsumer


class HighScoreConsumer(RunConsumer):
    modes = (Mode.HIGH_SCORE,)

    def on_over(self) -> bool:
        return seal_run(run_id=self.run.pk, now=timezone.now())
