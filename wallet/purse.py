"""What every page may show of the visitor's money. It is read only if a template asks."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from players.models import Player
from wallet.ledger.models import Account, Kind
from wallet.models import Binding, Wallet


@dataclass(frozen=True)
class Purse:
    wallet: Wallet | None = None
    tickets_units: int = 0
    tokens_units: int = 0


def purse_of(visitor: object) -> Purse:
    wallet = Wallet.objects.filter(player=visitor).first() if isinstance(visitor, Player) else None
    if wallet is None:
        return Purse()
    accounts = Account.objects.filter(kind__in=[Kind.TICKETS, Kind.TOKENS], address=wallet.address, label="")
    held = dict(accounts.values_list("kind", "balance"))
    return Purse(wallet, held.get(Kind.TICKETS, 0), held.get(Kind.TOKENS, 0))


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "purse": SimpleLazyObject(lambda: purse_of(getattr(request, "user", None))),
        "play_money": SimpleLazyObject(Binding.objects.filter(play_money=True).exists),
    }
