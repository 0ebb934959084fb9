"""What bots do in rooms, through the same services as players."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from core import live
from core.refusals import Refusal
from game import entropy
from game.bots import hiring
from game.bots.models import Strength
from game.bots.playing import play_until
from game.models import Run
from players.models import Player
from rooms import joining, quick, refereeing, rematch, standings, starting
from rooms.models import Room, Seat, Seeker

# A tournament match of bots alone waits this long, so that spectators have time to bet on it.
BETTING_TIME = timedelta(seconds=15)


def ask_for_bots(*, room: Room, player: Player, strength: str) -> None:
    """The timer seats them, since giving them tickets takes the chain a moment."""
    hiring.check(strength)
    if not room.seats.filter(player=player).exists():
        raise Refusal(_("Only the players of a room can do that."))
    if not Room.objects.filter(pk=room.pk, status=Room.Status.OPEN).update(bots_wanted=strength):
        raise Refusal(_("The room has no free seat."))
    live.publish(room.topic)


def seat_bots(*, now: datetime) -> None:
    for room in Room.objects.filter(status=Room.Status.OPEN).exclude(bots_wanted=""):
        for bot in hiring.hire(
            room.size - room.seats.count(), Strength(room.bots_wanted), room.stake_units, now=now
        ):
            with suppress(Refusal):  # A person was quicker.
                joining.join_room(
                    room_id=room.pk, player=bot, player_bytes=entropy.source.randbytes(16), now=now
                )
    for seeker in Seeker.objects.exclude(bots_wanted="").select_related("stake"):
        if seeker.stake and Seeker.objects.filter(pk=seeker.pk).exclude(bots_wanted="").update(
            bots_wanted=""
        ):
            for bot in hiring.hire(1, Strength(seeker.bots_wanted), seeker.stake.units, now=now):
                with suppress(Refusal):
                    quick.seek(player=bot, tickets=seeker.tickets, now=now)
    offers = Seat.objects.filter(wants_rematch_at__gt=now - rematch.OFFER_LASTS, player__bot=None).order_by()
    # Sifted here, since SQLite would begin with all the rooms that have no rematch.
    rooms = [room for room, made in offers.values_list("room", "room__rematch") if made is None]
    asked = Seat.objects.filter(room__in=rooms, player__bot__isnull=False)
    for seat in asked.select_related("room", "player"):
        if not rematch.is_offering(seat, now):
            hiring.provide([seat.player], seat.room.stake_units, now=now)
            with suppress(Refusal):
                rematch.accept(room_id=seat.room_id, player=seat.player, now=now)


def move_bots(*, now: datetime) -> None:
    called = Seat.objects.filter(room__status=Room.Status.FULL, is_ready=False, player__bot__isnull=False)
    just_called = Room.objects.filter(status=Room.Status.FULL, created_at__gt=now - BETTING_TIME)
    with_people = Seat.objects.filter(room__in=just_called, player__bot=None).values("room")
    of_bots = just_called.exclude(event_page="").exclude(pk__in=with_people)
    for seat in called.exclude(room__in=of_bots).select_related("player"):
        with suppress(Refusal):  # It is still in another game.
            starting.get_ready(
                room_id=seat.room_id, player=seat.player, player_bytes=entropy.source.randbytes(16), now=now
            )
    live_rooms = Room.objects.filter(status=Room.Status.PLAYING, boards_by=None, game__started_at__lt=now)
    runs = Run.objects.filter(game__in=live_rooms.values("game"), player__bot__isnull=False)
    runs = runs.select_related("player__bot", "game__edition").defer("game__edition__picture_ids")
    if not (playing := list(runs.order_by("game", "seat"))):
        return
    for room in live_rooms.select_related("game"):
        last_at = min(now, room.game.instant(room.match.duration_ms))
        moved = {
            run.seat: state
            for run in playing
            if run.game_id == room.game_id
            and run.player
            and (state := play_until(run, run.player.bot.skill, now=last_at))
        }
        if moved:
            standings.publish(room, moved)
        if stopped := [state.at_ms for state in moved.values() if state.ending]:
            refereeing.poke(room.pk, now=room.game.instant(min(stopped)))
