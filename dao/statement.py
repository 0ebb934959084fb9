"""The Fund's income and spending, summed from the ledger's copy of every transfer of tokens."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Q, QuerySet, Sum, Value, When
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from wallet.models import Account, Binding, Bridge, Kind, Reason, Transfer

INCOME = {
    "fees": _("Its part of the fees"),
    "shares": _("Shares sold"),
    "dividends": _("The shareholders’ part, while no share existed"),
    "gifts": _("Gifts"),
    "added": Reason.RECONCILED.label,
}
SPENDING = {
    "tokens": _("Grants of tokens"),
    "tickets": _("Grants of tickets"),
    "removed": Reason.RECONCILED.label,
}
# The Game sends both, and the ledger does not tell them apart.
FEES_AND_POTS = _("Its part of the fees, and the pots left when the game closed")


@dataclass(frozen=True)
class Statement:
    opening_units: int
    income: list[tuple[StrOrPromise, int]]
    spending: list[tuple[StrOrPromise, int]]

    @property
    def income_units(self) -> int:
        return sum(units for _label, units in self.income)

    @property
    def spending_units(self) -> int:
        return sum(units for _label, units in self.spending)

    @property
    def closing_units(self) -> int:
        return self.opening_units + self.income_units - self.spending_units


def statement(start: datetime, end: datetime) -> Statement:
    """From `start` to just before `end`."""
    accounts = _accounts()
    is_spent, is_correction = Q(source=accounts["fund"]), Q(reason=Reason.RECONCILED)
    line = Case(
        When(is_spent & is_correction, Value("removed")),
        When(is_spent & Q(reason=Reason.PAID), Value("tickets")),
        When(is_spent, Value("tokens")),
        When(is_correction, Value("added")),
        When(Q(reason=Reason.SHARES), Value("shares")),
        When(Q(source__in=[accounts["game"], accounts["token"]]), Value("fees")),
        When(Q(source=accounts["treasury"]), Value("dividends")),
        default=Value("gifts"),
    )
    sums = _transfers(accounts["fund"]).filter(created_at__lt=end).values(line=line)
    before, within = Counter[str](), Counter[str]()
    for row in sums.annotate(all=Sum("units"), early=Sum("units", filter=Q(created_at__lt=start), default=0)):
        before[row["line"]], within[row["line"]] = int(row["early"]), int(row["all"] - row["early"])
    income = INCOME | ({"fees": FEES_AND_POTS} if Bridge.get_solo().wound_down else {})
    return Statement(
        sum(before[key] for key in INCOME) - sum(before[key] for key in SPENDING),
        [(label, within[key]) for key, label in income.items() if within[key]],
        [(label, within[key]) for key, label in SPENDING.items() if within[key]],
    )


def first_income_at() -> datetime | None:
    income = Transfer.objects.filter(target=_accounts()["fund"])
    return income.order_by("pk").values_list("created_at", flat=True).first()


def _transfers(account_id: int) -> QuerySet[Transfer]:
    return Transfer.objects.filter(Q(source=account_id) | Q(target=account_id))


def _accounts() -> dict[str, int]:
    """The ids of the contracts' accounts, by role. Zero for one that has never held a token."""
    addresses = Binding.objects.get().addresses
    accounts = Account.objects.filter(kind=Kind.TOKENS, address__in=addresses.values())
    ids = dict(accounts.values_list("address", "pk"))
    return {role: ids.get(address, 0) for role, address in addresses.items()}
