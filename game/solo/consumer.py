from django.utils import timezone

from game.models import Mode
from game.runs.consumer import RunConsumer
from game.solo.closing import close_run


class SoloConsumer(RunConsumer):
    modes = (Mode.SOLO,)
    # Hotlinked photos come from far away, and nothing is at stake here.
    shows_coming_photos = True

    def on_over(self) -> bool:
        return close_run(run_id=self.run.pk, now=timezone.now())
