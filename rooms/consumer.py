"""The sockets to a room's game."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import prepared
from core.refusals import Refusal
from engine import games
from engine.models import MATCH_MODES, MILLISECOND, Game, Run
from engine.rules import Standing
from engine.sockets.consumer import RunConsumer, check_connect_rate
from engine.sockets.guarded import GuardedSocket
from engine.sockets.live import in_database
from engine.ticks.socket import TickedSocket
from rooms import countdown, refereeing, standings
from rooms.models import Room

# A socket that waits for other boards looks again this often, in case a broadcast was lost.
CHECK_EVERY_MS = 2000


@prepared.objects("game")
def _rooms_of(game_id: int) -> QuerySet[Room]:
    return Room.objects.filter(game=game_id)


class RoomConsumer(RunConsumer):
    """A player's socket to their own log."""

    modes = MATCH_MODES
    room: Room
    _is_counted = False
    _told: tuple[int, int, bool] | None = None

    def read_game(self) -> Game:
        # In one query: once the room waits for no board, the start that was read with it is final.
        self.room = _rooms_of(self.run.game_id)[0]
        self.duration_ms = None if self.room.game_type.is_shared else self.room.match.duration_ms
        return self.room.game

    @property
    def has_begun(self) -> bool:
        return self.room.boards_by is None

    async def show_waiting(self) -> None:
        assert self.live is not None
        fields: dict[str, object] = {"starts_in_ms": _latest_start_ms(self.room), "waits_for_boards": True}
        if self.seat is not None and not self._is_counted:
            if not (links := await self.screen.prepare(self.live.log.state)):
                await in_database(self.on_ready, b"")
                await self.refresh()
                return
            fields["coming"] = links
        await self.send_waiting(fields)
        self.wake_in(CHECK_EVERY_MS)

    def on_ready(self, player_bytes: bytes) -> None:
        """The room has the player's bytes already. Here it means that the board has what it needs."""
        if self.seat is not None and self.run.player_id:
            countdown.board_connected(room_id=self.room.pk, player_id=self.run.player_id, now=timezone.now())
            self._is_counted = True

    def on_shown(self, standing: Standing) -> None:
        figures = standing.score, standing.lives, standing.playing
        if self._told not in (None, figures):
            standings.gather(self.room.topic, self.run.seat, standing)
        self._told = figures

    def on_over(self) -> None:
        """The step seals all of a room's logs at once."""
        refereeing.poke(self.room, now=timezone.now())


class SharedConsumer(RoomConsumer):
    """A socket to a shared log, for players and spectators. Its address names the game and the room."""

    def admit(self) -> None:
        self.run, self.seat = _place_at_shared_log(self)

    def on_shown(self, standing: Standing) -> None:
        """Each state has every seat's standing, and the room's step tells the spectators."""


class TickedConsumer(TickedSocket):
    """The same, for a game in real time."""

    _is_counted = False

    def admit(self) -> None:
        self.run, self.seat = _place_at_shared_log(self)

    def waits_for_boards_ms(self) -> int | None:
        rooms = Room.objects.filter(game=self.run.game_id, boards_by__isnull=False)
        if self.seat is not None and self.run.player_id and not self._is_counted and rooms.exists():
            countdown.board_connected(
                room_id=self.run.game.uid, player_id=self.run.player_id, now=timezone.now()
            )
            self._is_counted = True
        return _latest_start_ms(room) if (room := rooms.first()) else None


def _latest_start_ms(room: Room) -> int:
    assert room.boards_by is not None
    return (max(room.boards_by - timezone.now(), timedelta()) + room.game_type.countdown) // MILLISECOND


def _place_at_shared_log(socket: GuardedSocket) -> tuple[Run, int | None]:
    """The visitor's run and seat. A spectator gets the first run, which stands for the log."""
    named, user_id = socket.scope["url_route"]["kwargs"], socket.visitor.pk if socket.visitor else None
    room = Room.objects.filter(
        pk=named["room_id"], game_key=named["game_key"], game__seed__isnull=False
    ).first()
    if room is None or not games.get(room.game_key).is_shared:
        raise Refusal(_("No such table is in play."), code="not_found")
    if user_id:
        check_connect_rate(user_id)
    runs = list(room.game.runs.order_by("seat"))
    own = next((run for run in runs if user_id and run.player_id == user_id), None)
    return own or runs[0], own.seat if own else None
