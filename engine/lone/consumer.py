from django.utils import timezone

from engine import contests
from engine.lone.format import LoneFormat
from engine.outages import heartbeat
from engine.runs.starting import start_run
from engine.sockets.consumer import RunConsumer


class LoneConsumer(RunConsumer):
    """For a game of one player. Its address names its mode."""

    format: LoneFormat

    @property
    def modes(self) -> list[str]:  # type: ignore[override]
        return [self.scope["url_route"]["kwargs"]["mode"]]

    def admit(self) -> None:
        super().admit()
        found = contests.format_of(self.run.contest)
        assert isinstance(found, LoneFormat)
        self.format, self.duration_ms = found, found.duration_ms(self.run)

    def on_ready(self, player_bytes: bytes) -> None:
        start_run(run_id=self.run.pk, player_bytes=player_bytes, now=heartbeat.caught_up(timezone.now()))

    def on_early_quit(self) -> None:
        self.format.withdraw(self.run.pk, now=timezone.now())

    def on_over(self) -> None:
        self.format.seal(self.run.pk, now=timezone.now())
