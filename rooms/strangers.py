"""Bounds on what strangers can win from each other, since a program can pass for a person."""

from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine import ratings
from engine.games import GameType
from engine.models import Result
from players.models import Player
from rooms.models import Room, RoomSettings


def check_stake(player: Player, game_type: GameType, tickets: int) -> None:
    """Or a program would escape its rating by making a new account."""
    most = RoomSettings.get_solo().provisional_tickets
    if tickets <= most or not (game_type.is_rated and ratings.is_rated(player)):
        return
    if games := ratings.of(player, game_type.key).games_to_go:
        text = _(
            "Against strangers you can stake at most %(most)d tickets until your rating is settled. "
            "Matches to go: %(games)d. A private game has no such limit."
        )
        raise Refusal(text % {"most": most, "games": games}, code="provisional")


def check_joiner(room: Room, player: Player) -> None:
    if not room.is_among_strangers:
        return
    check_stake(player, room.game_type, room.tickets)
    if reach := _exceeded_reach(room, player):
        text = _("This room is for ratings within %d of its host’s. Try another, or open your own.")
        raise Refusal(text % reach, code="rating")


def why_kept_out(room: Room, player: Player) -> str:
    """For the room's page, which says so in place of its form. Empty if the player may join."""
    try:
        check_joiner(room, player)
    except Refusal as refusal:
        return str(refusal)
    return ""


def check_invited(room: Room, guest: Player) -> None:
    """For an invitation from anyone but the host."""
    if reach := _exceeded_reach(room, guest):
        text = _(
            "This room is for ratings within %(reach)d of its host’s. Only the host can invite %(name)s."
        )
        raise Refusal(text % {"reach": reach, "name": guest.username}, code="rating")


def _exceeded_reach(room: Room, player: Player) -> int | None:
    """Return the bound if it keeps the player out.

    It does not apply to bots, or to anyone whom the host has invited or played before.
    """
    host, reach = room.creator, RoomSettings.get_solo().rating_reach
    if room.is_any_rating or not (reach and host and ratings.is_rated(host) and ratings.is_rated(player)):
        return None
    found = ratings.of_all([host.pk, player.pk], room.game_key, is_free=False)
    if abs(found[host.pk].cautious_points - found[player.pk].cautious_points) <= reach:
        return None
    invited = room.invitations.filter(player=player, is_from_host=True)
    met = Result.objects.filter(player=host, game_key=room.game_key, run__game__runs__player=player)
    return None if invited.exists() or met.exclude(rating=None).exists() else reach
