"""After a restore or a deep reorganisation, an address may have had MW that the books do not cover."""

from datetime import datetime

from engine import entropy
from race.models import Depositor
from wallet import mw
from wallet.ledger import books
from wallet.ledger.books import Name
from wallet.models import Reason


def take(address: str, target: Name, units: int, reason: Reason, *, now: datetime) -> None:
    """From the address's MW. What that lacks is made, and owed. The caller holds the collection's lock."""
    books.take_owners(mw.purse(address))
    own = min(units, mw.balance(address))
    mw.move(_key(), mw.purse(address), target, own, reason, now=now)
    mw.move(_key(), mw.SUPPLY, target, units - own, Reason.RECONCILED, now=now)
    _add(address, units - own)


def give(address: str, source: Name, units: int, reason: Reason, *, now: datetime) -> None:
    """A deposit, or what an unused voucher held. What the address owes comes off it."""
    owed = Depositor.objects.filter(address=address).values_list("owed_units", flat=True).first() or 0
    repaid = min(units, owed)
    mw.move(_key(), source, mw.SUPPLY, repaid, Reason.RECONCILED, now=now)
    mw.move(_key(), source, mw.purse(address), units - repaid, reason, now=now)
    _add(address, -repaid)


def _add(address: str, units: int) -> None:
    if units:
        depositor = Depositor.objects.get_or_create(address=address)[0]
        depositor.owed_units += units
        depositor.save(update_fields=["owed_units"])


def _key() -> str:
    return f"mw:{entropy.new_id()}"
