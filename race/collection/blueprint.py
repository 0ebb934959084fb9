"""The collection's contracts, as an extension of the site's deployment."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from eth_typing import ChecksumAddress

from core.refusals import Refusal
from race.collection import auditing, owning
from race.collection.mirror import deposits, redemptions, wizards
from wallet.addresses import parse_address
from wallet.amounts import UNIT, parse_units
from wallet.audit import Check
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.extensions.blueprints import Blueprint, Installed, Options
from wallet.management.base import argument, site_address, whole_number
from wallet.practice.keys import practice_key

DEFAULTS = {"wizard_price": 5 * UNIT, "daily_mw": 100_000 * UNIT, "daily_items": 1000}
MAX_DAILY_MW = 10**9


class Collection(Blueprint):
    name = owning.EXTENSION
    contracts = {"wizards": "Wizards", "items": "Items", "mw": "MW", "issuer": "Issuer"}
    events = {
        "wizards": ("WizardMinted", "Transfer", "Offered", "MetadataUpdate"),
        "items": ("Transfer",),
        "mw": ("Deposited",),
        "issuer": ("Redeemed",),
    }
    payments = {"wizards": _("Paid for a wizard")}

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, amount = parser.add_argument_group("with --add collection").add_argument, argument(parse_units)
        add("--signer", type=argument(parse_address), help="the address of FIF_SIGNER_KEY")
        add("--site", type=site_address, default=settings.SITE_URL or None, help="default: FIF_SITE_URL")
        add("--wizard-price", type=amount, metavar="AMOUNT", help="in tokens (default: 5)")
        add("--daily-mw", type=amount, metavar="AMOUNT", help="the most withdrawn in a day (default: 100000)")
        add("--daily-items", type=whole_number, metavar="N", help="the most minted in a day (default: 1000)")
        parser.set_defaults(**DEFAULTS)

    def options(self, given: Options) -> Options:
        if not (given["signer"] and given["site"]):
            raise Refusal("The collection needs --signer and --site.")
        if not all(given[name] for name in DEFAULTS) or given["daily_mw"] > MAX_DAILY_MW * UNIT:
            raise Refusal(f"The price and the caps must be above 0, and --daily-mw at most {MAX_DAILY_MW}.")
        return {name: given[name] for name in ("signer", *DEFAULTS)} | {"site": given["site"].rstrip("/")}

    def practice_options(self, deployment: Deployment) -> Options:
        site = settings.SITE_URL or "http://127.0.0.1:8000"
        return {"signer": practice_key("signer").address, "site": site, **DEFAULTS}

    def arguments(
        self, deployment: Deployment, at: Mapping[str, ChecksumAddress], options: Options
    ) -> Mapping[str, tuple[Any, ...]]:
        read, game = deployment.chain.read, deployment.game
        if options["signer"] in (read(game.functions.operator()), read(game.functions.guardian())):
            raise ChainError("The signer must be another key than the operator and the guardian.")
        terms = (options[name] for name in ("signer", "site", "daily_mw", "daily_items"))
        return {
            "wizards": (at["issuer"], deployment.token.address, options["wizard_price"]),
            "items": (at["issuer"], read(deployment.token.functions.author())),
            "mw": (at["issuer"],),
            "issuer": (game.address, at["wizards"], at["items"], at["mw"], *terms),
        }

    def subject(self, role: str, event: str, args: Mapping[str, Any]) -> str:
        match role:
            case "wizards":
                return f"wizard:{args['_tokenId' if event == 'MetadataUpdate' else 'tokenId']}"
            case "mw":
                return f"deposit:{args['holder']}"
        return f"voucher:{args['voucher']['id'] if role == 'issuer' else args['tokenId']}"

    def apply(self, subjects: Sequence[str], *, now: datetime) -> None:
        def named(kind: str) -> list[str]:
            return [each.partition(":")[2] for each in subjects if each.startswith(kind)]

        owning.lock()
        # First, or a broom that was handed back just after its wizard's sale would go to the buyer.
        wizards.follow(list(map(int, named("wizard"))))
        voucher_ids, depositors = list(map(int, named("voucher"))), named("deposit")
        # Whatever adds to the MW in wallets comes first, so that the account of it never runs short.
        for is_adding in (True, False):
            for voucher_id in voucher_ids:
                if redemptions.is_redeemed(voucher_id) == is_adding:
                    redemptions.follow(voucher_id, now)
            for address in depositors:
                if (deposits.unbooked_units(address) < 0) == is_adding:
                    deposits.follow(address, now)

    def check_books(self) -> list[Check]:
        return auditing.check_books()

    def read_books(self) -> auditing.Books:
        return auditing.read_books()

    def check_chain(self, installed: Installed, books: auditing.Books, block: int) -> list[Check]:
        return auditing.check_chain(installed, books, block)
