"""What every page may show of the visitor's money. It is read only if a template asks."""

from dataclasses import dataclass, field
from functools import cached_property

from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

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
        return barrier_of(self.visitor, now=timezone.now())

    @property
    def may_stake(self) -> bool:
        return self.wallet is not None and self.barrier is None


def purse_of(visitor: object) -> Purse:
    wallet = Wallet.objects.filter(player=visitor).first() if isinstance(visitor, Player) else None
    if wallet is None:
        return Purse(visitor=visitor)
    accounts = Account.objects.filter(kind__in=[Kind.TICKETS, Kind.TOKENS], address=wallet.address, label="")
    held = dict(accounts.values_list("kind", "balance"))
    return Purse(wallet, held.get(Kind.TICKETS, 0), held.get(Kind.TOKENS, 0), visitor)


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "purse": SimpleLazyObject(lambda: purse_of(getattr(request, "user", None))),
        "play_money": SimpleLazyObject(Binding.objects.filter(play_money=True).exists),
    }
