"""A pool as it stands."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet, Sum

from core import prepared
from engine.models import Payout
from pools import betting
from pools.models import Bet, Coin, Pool, PoolSettings
from rooms.models import Room, Seat
from tournaments import lookups
from wallet.amounts import UNIT
from wallet.fees import after_fee


@dataclass(frozen=True)
class Side:
    seat: Seat
    units: int
    backers: int
    total_units: int
    coin: str

    @property
    def pays_units(self) -> int:
        """What a bet of 1 on this side would come to: itself, and its share of the others after any fee."""
        share = (self.total_units - self.units) * UNIT // max(self.units, UNIT)
        return UNIT + (share if self.coin == Coin.MW else after_fee(share))


@dataclass(frozen=True)
class Odds:
    room: Room
    pool: Pool | None
    sides: list[Side]
    own: Bet | None
    coin: str
    cap: int
    is_open: bool

    @property
    def is_in_mw(self) -> bool:
        return self.coin == Coin.MW

    @property
    def is_held(self) -> bool:
        return bool(self.pool and self.pool.payout and self.pool.payout.status == Payout.Status.HELD)


@prepared.objects()
def _pools(room_id: UUID) -> QuerySet[Pool]:
    return Pool.objects.filter(room=room_id)


@prepared.rows
def _late_matches(room_id: UUID) -> QuerySet[Any, Any]:
    return lookups.late_matches().filter(room=room_id).values_list("pk")


def of(room: Room, viewer_id: int | None, *, now: datetime) -> Odds | None:
    """None if the room has no pool, and cannot get one."""
    terms, pool = PoolSettings.get_solo(), prepared.first(_pools(room.pk))
    is_late = terms.pools_are_on and _late_matches(room.pk)
    if pool is None and not (is_late and betting.matches().filter(room=room).exists()):
        return None
    bets = Bet.objects.filter(pool=room.pk)
    sums = bets.order_by().values_list("seat").annotate(Sum("units"), Count("pk"))
    backed = {seat_id: (units, backers) for seat_id, units, backers in sums}
    total_units = sum(units for units, _ in backed.values())
    coin = pool.coin if pool else Coin.of(room)
    return Odds(
        room=room,
        pool=pool,
        sides=[
            Side(seat, *backed.get(seat.pk, (0, 0)), total_units, coin)
            for seat in room.seats.select_related("player")
        ],
        own=bets.filter(player=viewer_id).select_related("stake").first() if viewer_id else None,
        coin=coin,
        cap=pool.cap if pool else terms.cap_in(coin),
        is_open=terms.pools_are_on and room.is_waiting and now < room.start_by,
    )
