"""Balances and weights, from the database alone."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet, Sum

from dao.models import Minting, Mirror, Payout
from dao.terms import SPENDING_WINDOW
from wallet.ledger import books
from wallet.models import Binding, Kind


@dataclass(frozen=True)
class Funds:
    balance_units: int
    spendable_units: int


def funds(mirror: Mirror, now: datetime) -> Funds:
    balance = books.balance(books.Name(Kind.TOKENS, Binding.objects.get().addresses["fund"]))
    recent = _sum(Payout.objects.filter(at__gt=mirror.chain_time(now) - SPENDING_WINDOW))
    return Funds(balance, mirror.terms.spendable_units(balance, recent_units=recent))


def weight_units(address: str, *, before: datetime) -> int:
    return _sum(Minting.objects.filter(address=address, at__lt=before))


def all_votes_units(*, before: datetime) -> int:
    return _sum(Minting.objects.filter(at__lt=before))


def _sum(rows: QuerySet[Minting] | QuerySet[Payout]) -> int:
    return int(rows.aggregate(sum=Sum("units", default=0))["sum"])
