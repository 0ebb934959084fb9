"""Making an address's deposits of MW what its logs say. The caller holds the collection's lock."""

from datetime import datetime

from engine import entropy
from race.models import Depositor
from wallet import mw
from wallet.extensions.following import logs_of
from wallet.ledger import books
from wallet.ledger.books import Name
from wallet.models import Reason


def unbooked_units(address: str) -> int:
    """Below zero if a reorganisation has undone deposits."""
    booked = Depositor.objects.filter(address=address).values_list("booked_units", flat=True).first()
    logged: int = sum(args["amount"] for args in logs_of(f"deposit:{address}").values_list("args", flat=True))
    return logged - (booked or 0)


def follow(address: str, now: datetime) -> None:
    def move(source: Name, target: Name, units: int, reason: Reason = Reason.RECONCILED) -> None:
        mw.move(f"deposit:{entropy.new_id()}", source, target, units, reason, now=now)

    units, purse = unbooked_units(address), mw.purse(address)
    depositor = Depositor.objects.get_or_create(address=address)[0]
    books.take_owners(purse)
    if units > 0:
        repaid = min(units, depositor.owed_units)
        move(mw.ON_CHAIN, mw.SUPPLY, repaid)
        move(mw.ON_CHAIN, purse, units - repaid, Reason.MW_DEPOSITED)
        depositor.owed_units -= repaid
    else:
        spent = max(0, -units - mw.balance(address))
        move(purse, mw.ON_CHAIN, -units - spent)
        move(mw.SUPPLY, mw.ON_CHAIN, spent)
        depositor.owed_units += spent
    depositor.booked_units += units
    depositor.save()
