"""Balances and weights, from the database alone."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from dao.models import Checkpoint, Member, Minting, Mirror, Payout
from dao.terms import SPENDING_WINDOW, YEAR, Terms
from wallet.ledger import books
from wallet.models import Binding, Bridge, Kind


@dataclass(frozen=True)
class Funds:
    balance_units: int
    spendable_units: int


def funds(mirror: Mirror, now: datetime) -> Funds:
    balance = books.balance(books.Name(Kind.TOKENS, Binding.objects.get().addresses["fund"]))
    recent = _sum(Payout.objects.filter(at__gt=mirror.chain_time(now) - SPENDING_WINDOW))
    return Funds(balance, mirror.terms.spendable_units(balance, recent_units=recent))


def votes_needed_units(mirror: Mirror, units: int, now: datetime) -> int | None:
    """The votes in favour with which the Fund's `payableWith` reaches `units`. None if no votes do."""
    paid = _sum(Payout.objects.filter(at__gt=mirror.chain_time(now) - YEAR))
    needed = mirror.terms.votes_needed_units(units, paid_units=paid)
    if needed != 0 and Bridge.get_solo().wound_down and (whole := funds(mirror, now).balance_units + paid):
        own_share = -(-(units + paid) * all_votes_units() // whole)
        return min(own_share, needed or own_share)
    return needed


def threshold_units(terms: Terms) -> int:
    return min(1, terms.threshold_units) if Bridge.get_solo().wound_down else terms.threshold_units


def weight_units(address: str, *, before: datetime) -> int:
    """Its own votes unless it had delegated them, and those delegated to it."""
    return _weights(address, before).values_list("units", flat=True).first() or 0


def voters(*, before: datetime) -> QuerySet[Member]:
    weight = Subquery(_weights(OuterRef("address"), before).values("units")[:1])
    return Member.objects.alias(weight=weight).filter(weight__gt=0)


def all_votes_units() -> int:
    return int(Member.objects.aggregate(sum=Sum("votes_units", default=0))["sum"])


def quorum_units(terms: Terms, *, before: datetime) -> int:
    won = Minting.objects.filter(at__lt=before)
    recent = won if terms.is_version_1 else won.filter(at__gte=before - YEAR)
    ended_at = Bridge.get_solo().wound_down_at
    return terms.quorum_units(
        _sum(recent), last_votes_units=_sum(won) if ended_at and ended_at < before else None
    )


def _weights(address: str | OuterRef, before: datetime) -> QuerySet[Checkpoint]:
    return Checkpoint.objects.filter(address=address, at__lt=before).order_by("-at", "-pk")


def _sum(rows: QuerySet[Minting] | QuerySet[Payout]) -> int:
    return int(rows.aggregate(sum=Sum("units", default=0))["sum"])
