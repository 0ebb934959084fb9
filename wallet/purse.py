"""What every page may show of the visitor's money. It is read only if a template asks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from players.models import Player
from wallet.barriers import Barrier, barrier_of
from wallet.models import Binding, Kind, Wallet

# Every page asks this, and the ORM would take five times as long to write it as the database takes to answer.
_BALANCE = "SELECT balance FROM wallet_account WHERE kind = %s AND address = w.address AND label = ''"
WITH_BALANCES = (
    f"SELECT w.*, ({_BALANCE}) AS tickets_units, ({_BALANCE}) AS tokens_units"
    " FROM wallet_wallet w WHERE player_id = %s"
)


@dataclass(frozen=True)
class Purse:
    wallet: Wallet | None = None
    tickets_units: int = 0
    tokens_units: int = 0
    visitor: object = field(default=None, repr=False, compare=False)

    @cached_property
    def barrier(self) -> Barrier | None:
        return barrier_of(self.visitor, self.wallet, now=timezone.now())

    @property
    def may_stake(self) -> bool:
        return self.wallet is not None and self.barrier is None


def purse_of(visitor: object) -> Purse:
    found: Iterable[Any] = (
        Wallet.objects.raw(WITH_BALANCES, [Kind.TICKETS, Kind.TOKENS, visitor.pk])
        if isinstance(visitor, Player)
        else []
    )
    for wallet in found:
        return Purse(wallet, wallet.tickets_units or 0, wallet.tokens_units or 0, visitor)
    return Purse(visitor=visitor)


def _is_play_money() -> bool:
    """A site is bound to its contracts once, before it serves."""
    return bool(cache.get_or_set("play-money", lambda: Binding.objects.filter(play_money=True).exists(), 60))


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "purse": SimpleLazyObject(lambda: purse_of(getattr(request, "user", None))),
        "play_money": SimpleLazyObject(_is_play_money),
    }
