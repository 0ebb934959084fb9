"""What must always hold of MW, wizards and items."""

from dataclasses import dataclass

from django.db.models import F, Q

import pools.mw
from race.models import Item, Voucher, Wizard
from wallet import mw
from wallet.amounts import format_units
from wallet.audit import Check
from wallet.chain import multicall
from wallet.chain.client import Reverted
from wallet.extensions.blueprints import Installed
from wallet.ledger import books
from wallet.models import Account, Kind

PLACES = {Item.Place.LEAVING: Voucher.Status.OPEN, Item.Place.CHAIN: Voucher.Status.USED}


@dataclass(frozen=True)
class Books:
    # The holder of each token.
    wizards: dict[int, str]
    items: dict[int, str]
    in_wallets_units: int


def check_books() -> list[Check]:
    return [_held_mw(), _items()]


def read_books() -> Books:
    minted = Voucher.objects.filter(status=Voucher.Status.USED).exclude(item=None)
    return Books(
        {
            pk or 0: owner
            for pk, owner in Wizard.objects.exclude(token_id=None).values_list("token_id", "owner")
        },
        dict(minted.values_list("pk", "item__owner")),
        books.balance(mw.ON_CHAIN),
    )


def check_chain(installed: Installed, ours: Books, block: int) -> list[Check]:
    supply = installed.deployment.chain.read(installed["mw"].functions.totalSupply(), block)
    figures = {"ledger_units": ours.in_wallets_units, "chain_units": supply}
    breaches = [f"They differ by {format_units(abs(supply - ours.in_wallets_units))}."]
    return [
        Check(
            "The MW in wallets is what was withdrawn", figures, breaches * (supply != ours.in_wallets_units)
        ),
        _holders(installed, "wizards", ours.wizards, block),
        _holders(installed, "items", ours.items, block),
    ]


def _held_mw() -> Check:
    held = dict(Account.objects.filter(kind=Kind.MW_HELD, balance__gt=0).values_list("label", "balance"))
    unused = Voucher.objects.filter(status=Voucher.Status.OPEN, units__gt=0)
    due = pools.mw.held_units() | {voucher.holding.label: voucher.units for voucher in unused}
    breaches = [
        f"{label} holds {format_units(held.get(label, 0))}, not {format_units(due.get(label, 0))}."
        for label in sorted(held.keys() | due.keys())
        if held.get(label, 0) != due.get(label, 0)
    ]
    return Check(
        "The MW that is held is that of open vouchers and bets", {"held_units": sum(held.values())}, breaches
    )


def _items() -> Check:
    away = dict(Item.objects.filter(place__in=PLACES).values_list("pk", "place"))
    live = Voucher.objects.filter(status__in=PLACES.values()).exclude(item=None)
    tokens = dict(live.values_list("item", "status"))
    breaches = [
        f"Item {pk}: the place {away.get(pk, 'site')} does not fit its voucher."
        for pk in sorted(away.keys() | tokens.keys())
        if PLACES.get(Item.Place(away.get(pk, Item.Place.SITE))) != tokens.get(pk)
    ]
    worn = Item.objects.exclude(wizard=None).filter(~Q(owner=F("wizard__owner")) | Q(place=Item.Place.BURNT))
    breaches += [f"Item {pk} is on a wizard that cannot have it." for pk in worn.values_list("pk", flat=True)]
    count = Item.objects.exclude(place=Item.Place.BURNT).count()
    return Check("Each item is in one place: the site, a voucher or the chain", {"items": count}, breaches)


def _holders(installed: Installed, role: str, ours: dict[int, str], block: int) -> Check:
    chain, contract = installed.deployment.chain, installed[role]
    supply = chain.read(contract.functions.totalSupply(), block)
    breaches = [f"The site knows {len(ours)}, but the chain has {supply}."] * (supply != len(ours))
    try:
        holders = multicall.read_all(
            chain, [multicall.read_of(contract.address, "ownerOf", pk) for pk in ours], block
        )
    except Reverted:
        breaches.append("The site knows a token that the chain does not have.")
    else:
        breaches += [
            f"Token {pk} is {owner}'s on the site, but {holder:#042x}'s on the chain."
            for (pk, owner), holder in zip(ours.items(), holders, strict=True)
            if int(owner, 16) != holder
        ]
    return Check(
        f"The minted {role} have the same holders on the site as on the chain", {role: supply}, breaches
    )
