"""Following a player, what those whom one follows are doing, and the record between two players."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine.models import Result, Run
from players import presence
from players.models import Follow, Player
from rooms import blocking
from rooms.models import Room

MAX_FOLLOWED = 200


@dataclass(frozen=True)
class Doing:
    player: Player
    is_online: bool
    is_playing: bool
    room: Room | None  # a public one, which can be watched


@locks.atomic
def follow(player: Player, other: Player) -> None:
    locks.take_players(player.pk)
    if other == player or other.pk in blocking.kept_from(player.pk):
        raise Refusal(_("You cannot follow this player."))
    if player.follows.count() >= MAX_FOLLOWED:
        raise Refusal(_("You can follow at most %d players. Unfollow someone first.") % MAX_FOLLOWED)
    Follow.objects.get_or_create(player=player, followed=other)


def doings(player: Player, *, now: datetime) -> list[Doing]:
    """Those who play first, and then those who are online."""
    followed = list(Player.objects.filter(followers__player=player, is_active=True).order_by("username"))
    online = presence.online(now=now).player_ids
    games = dict(Run.objects.filter(is_sealed=False, player__in=followed).values_list("player", "game"))
    rooms = {room.game_id: room for room in Room.objects.filter(game__in=games.values(), is_private=False)}
    found = [
        Doing(
            each, each.pk in online, each.pk in online and each.pk in games, rooms.get(games.get(each.pk, 0))
        )
        for each in followed
    ]
    return sorted(found, key=lambda each: (not each.is_playing, not each.is_online))


def record_between(player: Player, other: Player) -> dict[str, int]:
    """In matches that both played, how often `player` finished ahead, level and behind."""
    met = Result.objects.filter(player=player, place__isnull=False, run__game__runs__player=other)
    return met.annotate(theirs=F("run__game__runs__result__place")).aggregate(
        won=Count("pk", filter=Q(place__lt=F("theirs"))),
        drawn=Count("pk", filter=Q(place=F("theirs"))),
        lost=Count("pk", filter=Q(place__gt=F("theirs"))),
    )
