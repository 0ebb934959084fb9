"""Spectator pools, as the engine calls them."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from core import live, locks
from engine import contests
from engine.contests import Contest, Format
from players.models import Player
from pools import betting, paying
from pools.models import TOPIC, Bet, Pool
from rooms.models import Room
from wallet.models import Stake


class Pools(Format):
    kind = "pool"
    level = locks.Level.SERIES

    def page(self, contest: Contest) -> str:
        return reverse("pool", args=[contest.id])

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        return paying.step(UUID(contest.id), now)

    def has_stake(self, player: Player, contest: Contest) -> bool:
        rooms = Room.objects.filter(pk__in=player.bets.filter(pool__paid_at=None).values("pool"))
        return any(str(contest) in (room.contest, room.event) for room in rooms)

    def may_owe(self, player: Player) -> bool:
        return player.bets.filter(stake=None, is_mw_settled=False).exists()

    def finished_stakes(self) -> QuerySet[Stake]:
        return Stake.objects.filter(pk__in=Bet.objects.exclude(pool__paid_at=None).values("stake"))


def wake_pool(room: Room, now: datetime, **signal: Any) -> None:
    if room.event and (pool := Pool.objects.filter(room=room).first()):
        contests.wake(pool.contest, at=now)


def note_start(instance: Room, **signal: Any) -> None:
    """The pages that list open pools do not listen to their rooms."""
    is_playing = instance.event and instance.status == Room.Status.PLAYING
    if is_playing and betting.matches().filter(room=instance).exists():
        live.publish(TOPIC)
