"""MW, the broom race's coin. Nothing backs it, and no transfer leads between it and tickets."""

from datetime import datetime

from django.utils.translation import gettext as _

from core.refusals import Refusal
from wallet.amounts import show_units
from wallet.bridge import news
from wallet.extensions.following import are_current
from wallet.ledger import books
from wallet.ledger.books import Name, Posting
from wallet.models import Bridge, Kind, Reason

SUPPLY = Name(Kind.MW_SUPPLY)
ON_CHAIN = Name(Kind.MW_ON_CHAIN, label="mw")


def purse(address: str) -> Name:
    return Name(Kind.MW, address)


def held(label: str) -> Name:
    return Name(Kind.MW_HELD, label=label)


def balance(address: str) -> int:
    return books.balance(purse(address))


def move(key: str, source: Name, target: Name, units: int, reason: Reason, *, now: datetime) -> None:
    books.post(Posting(key, source, target, units, reason), now=now)
    news.tell_owners(*filter(None, (source.address, target.address)))


def charge(key: str, address: str, target: Name, units: int, reason: Reason, *, now: datetime) -> None:
    """The only way in which a player spends MW."""
    check_trusted()
    books.take_owners(purse(address), target)
    if (own := balance(address)) < units:
        raise Refusal(
            _("You need %(needed)s MW and have %(own)s. Nothing was charged.")
            % {"needed": show_units(units), "own": show_units(own)},
            code="too_little_mw",
        )
    move(key, purse(address), target, units, reason, now=now)


def check_trusted() -> None:
    """During a halt the books may show a deposit, or an item, that the chain does not have."""
    if Bridge.get_solo().stops_settling or not are_current():
        raise Refusal(
            _("This is stopped while staff look into a problem. Nothing was charged."), code="stopped"
        )
