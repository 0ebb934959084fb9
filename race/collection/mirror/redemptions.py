"""Making a voucher, and its MW or item, what its logs say. The caller holds the collection's lock.

The chain is right. It may show a voucher that the site does not have open, after a restore from a backup or
with a stolen key. Its holder then gives up the same on the site, if they have it, and nobody else loses.
"""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.core.cache import cache
from django.db import transaction
from web3.constants import ADDRESS_ZERO

from engine import entropy
from players.alerts import alert_staff
from race import economy
from race.collection import debts, owning, signing, vouchers
from race.models import Item, Voucher
from wallet import mw
from wallet.bridge.news import tell_owners
from wallet.extensions.following import logs_of
from wallet.models import ExtensionLog, Reason

Status = Voucher.Status
ALERT_EVERY_S = 3600
UNKNOWN = (
    "The chain shows a voucher for MW or an item that the site did not have open. That is to be expected "
    "after a restore from a backup. Otherwise FIF_SIGNER_KEY may be stolen: the guardian should run "
    "`fif collection pause` and `fif collection replace-signer`."
)


def is_redeemed(voucher_id: int) -> bool:
    return logs_of(f"voucher:{voucher_id}").exists()


def follow(voucher_id: int, now: datetime) -> None:
    logs, voucher = list(logs_of(f"voucher:{voucher_id}")), Voucher.objects.filter(pk=voucher_id).first()
    if not logs:
        if voucher:
            _undo(voucher, now)
        return
    holder, signed = logs[0].args["holder"], logs[0].args["voucher"]
    terms = holder, signed["amount"]
    if voucher is None or voucher.status == Status.LAPSED or (voucher.address, voucher.units) != terms:
        if voucher:
            _undo(voucher, now)
            vouchers.lapse(voucher, now=now)
        voucher = _accept_unknown(holder, signed, now)
    if voucher.item:
        _follow_item(voucher, logs, now)
    elif voucher.status == Status.OPEN:
        mw.move(_key(voucher), voucher.holding, mw.ON_CHAIN, voucher.units, Reason.MW_WITHDRAWN, now=now)
        voucher.status = Status.USED
    voucher.save()
    tell_owners(voucher.address)


def _follow_item(voucher: Voucher, logs: list[ExtensionLog], now: datetime) -> None:
    last = logs[-1].args
    is_back = last["to"] == ADDRESS_ZERO
    holder = last["from"] if is_back else last["to"]
    if voucher.status == Status.HANDED_BACK:
        if is_back:
            return
        voucher.item = _item_for(holder, voucher.item_id, logs[0].args["voucher"], now)
    assert voucher.item
    owning.hand_over(voucher.item, holder, place=Item.Place.SITE if is_back else Item.Place.CHAIN)
    voucher.status = Status.HANDED_BACK if is_back else Status.USED


def _undo(voucher: Voucher, now: datetime) -> None:
    """Its transaction may be mined again, so it is open until its deadline."""
    if voucher.status == Status.USED:
        if voucher.item:
            owning.hand_over(voucher.item, voucher.address, place=Item.Place.LEAVING)
        mw.move(_key(voucher), mw.ON_CHAIN, voucher.holding, voucher.units, Reason.RECONCILED, now=now)
        voucher.status = Status.OPEN
    elif voucher.status == Status.HANDED_BACK:
        voucher.status = Status.LAPSED
    voucher.save()


def _accept_unknown(holder: str, signed: dict[str, Any], now: datetime) -> Voucher:
    """Return it as an open voucher, as if the site had just made it."""
    if cache.add("unknown-voucher", True, ALERT_EVERY_S):
        transaction.on_commit(partial(alert_staff, "An unknown voucher was used", UNKNOWN))
    # A thief's deadline may be further off than a date can be.
    deadline = datetime.fromtimestamp(min(signed["deadline"], (now + vouchers.LASTS).timestamp()), UTC)
    voucher = Voucher(signed["id"], holder, signed["amount"], deadline=deadline, created_at=now)
    if not voucher.units:
        voucher.item = _item_for(holder, signed["item"], signed, now)
    debts.take(holder, voucher.holding, voucher.units, Reason.MW_VOUCHER, now=now)
    return voucher


def _item_for(holder: str, item_id: int | None, signed: dict[str, Any], now: datetime) -> Item:
    """The site's own item, if the holder still has it there. Otherwise the token is an item of its own."""
    for other in Voucher.objects.filter(item=item_id or 0, address=holder):
        if not is_redeemed(other.pk):
            _undo(other, now)
            vouchers.lapse(other, now=now)
    traits = economy.Traits(*(signed["traits"][field["name"]] for field in signing.TYPES["Traits"]))
    own = Item.objects.filter(pk=item_id or 0, owner=holder, place=Item.Place.SITE, look=traits.look).first()
    item = own or Item(owner=holder)
    vars(item).update(traits._asdict())
    item.save()
    return item


def _key(voucher: Voucher) -> str:
    return f"voucher:{voucher.pk}:{entropy.new_id()}"
