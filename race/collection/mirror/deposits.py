"""Making an address's deposits of MW what its logs say. The caller holds the collection's lock."""

from datetime import datetime

from race.collection import debts
from race.models import Depositor
from wallet import mw
from wallet.extensions.following import logs_of
from wallet.models import Reason


def unbooked_units(address: str) -> int:
    """Below zero if a reorganisation has undone deposits."""
    booked = Depositor.objects.filter(address=address).values_list("booked_units", flat=True).first()
    logged: int = sum(args["amount"] for args in logs_of(f"deposit:{address}").values_list("args", flat=True))
    return logged - (booked or 0)


def follow(address: str, now: datetime) -> None:
    if (units := unbooked_units(address)) > 0:
        debts.give(address, mw.ON_CHAIN, units, Reason.MW_DEPOSITED, now=now)
    else:
        debts.take(address, mw.ON_CHAIN, -units, Reason.RECONCILED, now=now)
    depositor = Depositor.objects.get_or_create(address=address)[0]
    depositor.booked_units += units
    depositor.save(update_fields=["booked_units"])
