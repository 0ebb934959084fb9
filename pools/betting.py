"""Which matches take bets, and placing one."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal, UsedForm
from players.models import Player
from pools.models import TOPIC, Bet, Pool, PoolSettings
from rooms import changes
from rooms.models import Room
from tournaments import lookups
from tournaments.models import Match
from wallet.amounts import UNIT
from wallet.ledger import staking
from wallet.models import Stake


def matches() -> QuerySet[Match]:
    """A bye that is played alone has nobody to bet against, and a free match costs nothing to throw."""
    return lookups.late_matches().filter(room__size__gt=1, room__tickets__gt=0)


def open_matches(now: datetime) -> QuerySet[Match]:
    called = matches().filter(state=Match.State.CALLED, room__status=Room.Status.FULL, room__start_by__gt=now)
    return called if PoolSettings.get_solo().pools_are_on else called.none()


@locks.atomic
def back(*, room_id: UUID, player: Player, seat_id: int, tickets: int, once: UUID, now: datetime) -> Bet:
    """Under the lock that starts the countdown, so no bet can slip in behind it."""
    room, key, terms = changes.lock(room_id), f"bet:{player.pk}:{once}", PoolSettings.get_solo()
    if earlier := Bet.objects.filter(pool=room_id, player=player).first():
        if earlier.stake.key == key:
            return earlier
        raise Refusal(_("You have backed a player in this match already. Nothing more was charged."))
    locks.take_players(player.pk)
    if Stake.objects.filter(key=key).exists():
        raise UsedForm
    if not terms.pools_are_on:
        raise Refusal(_("Spectator pools are off on this site."), code="off")
    if not room.is_waiting or now >= room.start_by:
        raise Refusal(
            _("Bets close when the countdown starts, so it is too late. Nothing was charged."), code="closed"
        )
    if (match := matches().filter(room=room).first()) is None:
        raise Refusal(_("Only the matches of a tournament’s last three rounds take bets."))
    if lookups.entrants(match.tournament).filter(pk=player.pk).exists():
        raise Refusal(_("Entrants cannot bet on their own tournament. Nothing was charged."), code="entrant")
    if not room.seats.filter(pk=seat_id).exists():
        raise Refusal(_("Choose one of this match’s players."))
    pool, __ = Pool.objects.get_or_create(room=room, defaults={"match": match, "cap": terms.pool_cap})
    if not 1 <= tickets <= pool.cap:
        raise Refusal(_("Bet 1 to %d tickets.") % pool.cap)
    stake = staking.stake(player=player, units=tickets * UNIT, key=key, now=now)
    live.publish(TOPIC)
    return pool.bets.create(player=player, seat_id=seat_id, stake=stake)
