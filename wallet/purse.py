"""What every page may show of the visitor's money. It is read only if a template asks."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from core import prepared
from core.remembering import remembered
from players.models import Player
from wallet.barriers import Barrier, barrier_of
from wallet.models import Account, Binding, Kind, Wallet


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
    for wallet in _with_balances(visitor.pk) if isinstance(visitor, Player) else []:
        return Purse(wallet, wallet.tickets_units or 0, wallet.tokens_units or 0, visitor)
    return Purse(visitor=visitor)


@prepared.objects()
def _with_balances(player_id: int) -> QuerySet[Any]:
    balances = Account.objects.filter(address=OuterRef("address"), label="").values("balance")
    return Wallet.objects.filter(player=player_id).annotate(
        tickets_units=Subquery(balances.filter(kind=Kind.TICKETS)),
        tokens_units=Subquery(balances.filter(kind=Kind.TOKENS)),
    )


@remembered(Binding)
def _is_play_money() -> bool:
    return Binding.objects.filter(play_money=True).exists()


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "purse": SimpleLazyObject(lambda: purse_of(getattr(request, "user", None))),
        "play_money": SimpleLazyObject(_is_play_money),
        # No visitor's wallet can reach the practice chain of a public site.
        "has_browser_wallets": bool(settings.CHAIN_URL) or not settings.PRODUCTION,
    }
