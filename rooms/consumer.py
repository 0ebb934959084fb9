from django.utils import timezone

from game import rules
from game.models import MATCH_MODES
from game.runs.consumer import RunConsumer
from rooms import refereeing, standings
from rooms.models import Room


class RoomConsumer(RunConsumer):
    modes = MATCH_MODES
    room: Room
    _told: tuple[int, int, bool] | None = None

    def on_admitted(self) -> None:
        self.room = Room.objects.get(game=self.run.game_id)
        self.last_ms = self.room.match.duration_ms

    def on_shown(self, state: rules.RunState) -> None:
        figures = state.score, state.lives, state.ending is None
        if self._told not in (None, figures):
            standings.gather(self.room.topic, self.run.seat, state)
        self._told = figures

    def on_over(self) -> bool:
        refereeing.poke(self.room.pk, now=timezone.now())
        # The timer seals all of a room's logs at once. Until then another tab may have saved this run.
        return False
