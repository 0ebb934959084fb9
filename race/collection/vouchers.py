"""Vouchers set MW and items aside, until the chain has them or their deadline has passed."""

from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext as _
from eth_account import Account
from eth_account.signers.local import LocalAccount
from web3.contract.contract import ContractFunction

from core import locks
from core.refusals import Refusal
from engine import entropy
from race import economy
from race.collection import debts, owning, signing
from race.models import Item, Voucher, Wizard
from wallet import mw
from wallet.amounts import show_units
from wallet.extensions import following
from wallet.extensions.blueprints import Installed
from wallet.ledger import books
from wallet.models import Extension, Reason
from wallet.practice.keys import practice_key

LASTS = timedelta(minutes=30)
# One address may take this part of the contract's daily caps, so that it cannot use them up for everyone.
SHARES_OF_CAP = 10
ID_BITS = 53  # so that JavaScript reads a token's id exactly
LAPSES_AT_ONCE = 50
NO_TRAITS = economy.Traits(False, 0, 0, 0, 0, 0)


def open_vouchers(address: str) -> QuerySet[Voucher]:
    return Voucher.objects.filter(address=address, status=Voucher.Status.OPEN).order_by("deadline")


def signer_key() -> LocalAccount:
    if not settings.CHAIN_URL:
        return practice_key("signer")
    try:
        account: LocalAccount = Account.from_key(settings.SIGNER_KEY)
    except ValueError:
        raise Refusal(
            _("This site cannot sign vouchers just now. Nothing was charged."), code="off"
        ) from None
    return account


def issue(
    installed: Installed, address: str, *, units: int = 0, item_id: int | None = None, now: datetime
) -> Voucher:
    """For MW or for an item. The contract is asked first, so that nothing is tied up in vain."""
    chain, issuer = installed.deployment.chain, installed["issuer"].functions
    if chain.read(issuer.isStopped()) or chain.read(issuer.signer()) != signer_key().address:
        raise Refusal(_("Withdrawing and minting are paused for now. Nothing was charged."), code="stopped")
    owning.check_unsold(installed, Wizard.objects.filter(items=item_id or 0, items__is_spell=False))
    with chain.explained():
        chain_now = datetime.fromtimestamp(chain.eth.get_block("latest")["timestamp"], UTC)
        units_left, items_left = issuer.capLeft().call(block_identifier="pending")
    if units > units_left or (item_id and not items_left):
        raise Refusal(_("The contract has issued all that it may today. Try again after midnight UTC."))
    caps = (
        chain.read(issuer.dailyAmount()) // SHARES_OF_CAP,
        -(-chain.read(issuer.dailyItems()) // SHARES_OF_CAP),
    )
    deadline = (max(now, chain_now) + LASTS).replace(microsecond=0)
    return _store(
        Voucher(address=address, units=units, item_id=item_id, deadline=deadline, created_at=now), caps
    )


@locks.atomic
def _store(voucher: Voucher, caps: tuple[int, int]) -> Voucher:
    """An open voucher for the same thing is offered again, so that a form sent twice ties up nothing more."""
    owning.lock()
    address, now = voucher.address, voucher.created_at
    same = open_vouchers(address).filter(units=voucher.units, item=voucher.item_id)
    if earlier := same.filter(deadline__gt=voucher.deadline - LASTS).first():
        return earlier
    mw.check_trusted()
    voucher.pk = entropy.source.getrandbits(ID_BITS) or 1
    if voucher.item_id:
        item = owning.own_item(address, voucher.item_id)
        owning.check_changeable(item)
        owning.check_not_promised(item)
        owning.hand_over(item, address, place=Item.Place.LEAVING)
    else:
        mw.charge(
            f"voucher:{voucher.pk}", address, voucher.holding, voucher.units, Reason.MW_VOUCHER, now=now
        )
    voucher.save(force_insert=True)
    recent = Voucher.objects.filter(address=address, created_at__gt=now - timedelta(days=1))
    taken = recent.exclude(status=Voucher.Status.LAPSED).aggregate(
        all_units=Sum("units"), items=Count("item")
    )
    if taken["all_units"] > caps[0] or taken["items"] > caps[1]:
        raise Refusal(
            _("A wallet can withdraw %(mw)s MW and mint %(items)d items in 24 hours. Nothing was charged.")
            % {"mw": show_units(caps[0]), "items": caps[1]},
            code="limit",
        )
    return voucher


def redeeming(installed: Installed, voucher: Voucher) -> ContractFunction:
    """The call that uses it. It is signed afresh, so it outlasts a change of signer."""
    traits = voucher.item.traits if voucher.item else NO_TRAITS
    fields = (
        voucher.pk,
        int(voucher.deadline.timestamp()),
        voucher.units,
        voucher.item_id or 0,
        tuple(traits),
    )
    issuer = installed["issuer"]
    signature = signing.sign(
        signer_key(), installed.deployment.chain.identity.chain_id, issuer.address, voucher.address, fields
    )
    return issuer.functions.redeem(fields, signature)


@locks.atomic
def return_unused(*, now: datetime) -> None:
    """Only once the site has booked a block past the deadline, when no block can use it any more."""
    books.take_bridge()
    owning.lock()
    booked = Extension.objects.filter(name=owning.EXTENSION).values_list("block_at", flat=True).first()
    if booked is None or not following.are_current():
        return
    for voucher in Voucher.objects.filter(status=Voucher.Status.OPEN, deadline__lt=booked)[:LAPSES_AT_ONCE]:
        lapse(voucher, now=now)


def lapse(voucher: Voucher, *, now: datetime) -> None:
    """Give back what it holds, if it is open. The caller holds the collection's lock."""
    if voucher.status != Voucher.Status.OPEN:
        return
    if voucher.item:
        owning.hand_over(voucher.item, voucher.address, place=Item.Place.SITE)
    debts.give(voucher.address, voucher.holding, voucher.units, Reason.MW_UNUSED, now=now)
    voucher.status = Voucher.Status.LAPSED
    voucher.save(update_fields=["status"])
