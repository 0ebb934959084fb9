from datetime import timedelta

from django.utils import timezone

from game import rules
from game.models import MATCH_MODES
from game.pictures.gallery import Gallery
from game.runs import boards, snapshots
from game.runs.consumer import RunConsumer
from game.runs.live import in_database
from game.runs.models import MILLISECOND
from rooms import countdown, refereeing, standings
from rooms.models import Room


class RoomConsumer(RunConsumer):
    modes = MATCH_MODES
    room: Room
    _gallery: Gallery | None = None
    _is_counted = False
    _told: tuple[int, int, bool] | None = None

    def on_admitted(self) -> None:
        self.room = Room.objects.get(game=self.run.game_id)
        self.last_ms = self.room.match.duration_ms

    def load(self) -> None:
        # The room first: once it waits for no board, its game's start never moves again.
        self.room.refresh_from_db(fields=["boards_by"])
        if self.room.boards_by is None:
            super().load()
        elif self._gallery is None:
            self._gallery = Gallery(self.run.game.edition, self.run.terms.seed)

    async def show_waiting(self) -> None:
        assert self._gallery is not None
        assert self.room.boards_by is not None
        left = max(self.room.boards_by - timezone.now(), timedelta()) + countdown.COUNTDOWN
        state = {"type": "state", "status": "waiting", "starts_in_ms": left // MILLISECOND}
        if not self._is_counted:
            first_deal = snapshots.moment_of(rules.begin(self.run.terms))
            if not (links := await boards.prepare_pictures(self._gallery, first_deal)):
                await in_database(self.on_ready, b"")
                await self.refresh()
                return
            state["coming"] = links
        await self.send_json(state | {"waits_for_boards": True})
        self.wake_in(boards.CHECK_EVERY_MS)

    def on_ready(self, player_bytes: bytes) -> None:
        """The room has the player's bytes already. Here it means that the board has its pictures."""
        assert self.run.player_id is not None
        countdown.board_connected(room_id=self.room.pk, player_id=self.run.player_id, now=timezone.now())
        self._is_counted = True

    def on_shown(self, state: rules.RunState) -> None:
        figures = state.score, state.lives, state.ending is None
        if self._told not in (None, figures):
            standings.gather(self.room.topic, self.run.seat, state)
        self._told = figures

    def on_over(self) -> bool:
        refereeing.poke(self.room.pk, now=timezone.now())
        # The timer seals all of a room's logs at once. Until then another tab may have saved this run.
        return False
