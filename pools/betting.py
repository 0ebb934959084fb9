"""Which matches take bets, and placing one."""

from datetime import datetime
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal, UsedForm
from engine import games
from players.models import Player
from pools import mw
from pools.models import TOPIC, Bet, Coin, Pool, PoolSettings
from rooms import changes
from rooms.models import Room
from tournaments import lookups
from tournaments.models import Match
from wallet.amounts import UNIT
from wallet.ledger import staking


def matches() -> QuerySet[Match]:
    """A bye that is played alone has nobody to bet against, and a free match costs nothing to throw.

    The site's own free events are the exception where the game takes MW, since that is their prize.
    """
    in_mw = [key for key, game_type in games.installed().items() if game_type.bets_in_mw]
    has_prize = Q(room__tickets__gt=0) | Q(room__game_key__in=in_mw, tournament__event__creator=None)
    return lookups.late_matches().filter(has_prize, room__size__gt=1, room__is_private=False)


def open_matches(now: datetime) -> QuerySet[Match]:
    called = matches().filter(state=Match.State.CALLED, room__status=Room.Status.FULL, room__start_by__gt=now)
    return called if PoolSettings.get_solo().pools_are_on else called.none()


@locks.atomic
def back(*, room_id: UUID, player: Player, seat_id: int, amount: int, once: UUID, now: datetime) -> Bet:
    """Under the lock that starts the countdown, so no bet can slip in behind it.

    `amount` is in whole tickets or MW, as the pool has it.
    """
    room, key, terms = changes.lock(room_id), f"bet:{player.pk}:{once}", PoolSettings.get_solo()
    if earlier := Bet.objects.filter(pool=room_id, player=player).first():
        if earlier.key == key:
            return earlier
        raise Refusal(_("You have backed a player in this match already. Nothing more was charged."))
    locks.take_players(player.pk)
    if player.bets.filter(key=key).exists():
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
    coin = Coin.of(room)
    pool, __ = Pool.objects.get_or_create(
        room=room, defaults={"match": match, "coin": coin, "cap": terms.cap_in(coin)}
    )
    if not 1 <= amount <= pool.cap:
        raise Refusal((_("Bet 1 to %d MW.") if pool.is_in_mw else _("Bet 1 to %d tickets.")) % pool.cap)
    bet = Bet(pool=pool, player=player, seat_id=seat_id, key=key, units=amount * UNIT)
    _charge(bet, now)
    bet.save()
    live.publish(TOPIC)
    return bet


def _charge(bet: Bet, now: datetime) -> None:
    if bet.pool.is_in_mw:
        bet.address = mw.charge(bet.pool, bet.player, bet.units, key=bet.key, now=now)
    else:
        bet.stake = staking.stake(player=bet.player, units=bet.units, key=bet.key, now=now)
        bet.address = bet.stake.address
