from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from web3.contract.contract import ContractFunction

from race.collection.owning import EXTENSION
from wallet.addresses import parse_address
from wallet.amounts import format_units
from wallet.binding import configured_launcher
from wallet.chain.client import Chain, Reverted
from wallet.chain.deploying import recorded_launcher
from wallet.chain.deployment import Deployment
from wallet.extensions import installing
from wallet.extensions.blueprints import Installed
from wallet.management.base import ChainCommand, argument, site_address
from wallet.practice.keys import practice_folder, practice_key
from wallet.practice.opening import deploy_once, practice_chain

REFUSALS = {
    "OnlyGuardian": "This key is not the guardian's.",
    "EnforcedPause": "The collection is paused already.",
    "ExpectedPause": "The collection is not paused.",
    "KeysNotSeparate": "The signer must be another key than the operator and the guardian.",
}


class Command(ChainCommand):
    help = (
        "The guardian's actions on the contracts of wizards, items and MW. Its options are `fif guardian`'s."
    )
    key_variable = "FIF_GUARDIAN_KEY"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        address = argument(parse_address)
        parser.add_argument(
            "--deployment", type=address, help="the launcher's address (default: FIF_DEPLOYMENT)"
        )
        parser.add_argument(
            "--collection",
            type=address,
            default=settings.EXTENSIONS.get(EXTENSION),
            help="default: from FIF_EXTENSIONS",
        )
        action = parser.add_subparsers(dest="action", required=True).add_parser
        action("status", help="show the contracts, the signer and today's caps; needs no key")
        action("pause", help="stop vouchers and the minting of wizards")
        action("unpause", help="end a pause")
        action("replace-signer", help="take away the signer's key").add_argument("address", type=address)
        action("move", help="have the metadata read from a new address").add_argument(
            "site", type=site_address
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with ExitStack() as stack:
            if options["url"]:
                chain, launcher = Chain(options["url"]), options["collection"]
                stack.enter_context(chain.in_sequence())
                deployment = Deployment.at(chain, options["deployment"] or configured_launcher(chain))
            else:
                deployment = deploy_once(stack.enter_context(practice_chain()))
                launcher = recorded_launcher(practice_folder() / f"{EXTENSION}.json")
            if not launcher:
                raise CommandError(
                    "No collection is known. Give --url and --collection, or set FIF_EXTENSIONS."
                )
            self.act(installing.at(deployment, EXTENSION, launcher), options)

    def act(self, installed: Installed, options: dict[str, Any]) -> None:
        chain, issuer = installed.deployment.chain, installed["issuer"].functions
        calls: dict[str, Callable[[], ContractFunction]] = {
            "pause": issuer.pause,
            "unpause": issuer.unpause,
            "replace-signer": lambda: issuer.setSigner(options["address"]),
            "move": lambda: issuer.setSite(options["site"].rstrip("/")),
        }
        if call := calls.get(options["action"]):
            is_given = options["url"] or options["key_file"]
            try:
                chain.send(call(), self.signer(options["key_file"]) if is_given else practice_key("guardian"))
            except Reverted as refusal:
                raise CommandError(REFUSALS.get(refusal.name, str(refusal))) from refusal
        units, items = chain.read(issuer.capLeft())
        lines = [
            f"Vouchers and minting are {'stopped' if chain.read(issuer.isStopped()) else 'running'}.",
            f"Signer: {chain.read(issuer.signer())}",
            f"Site: {chain.read(issuer.site())}",
            f"Left to issue today: {format_units(units)} MW and {items} items",
            *(f"{role}: {contract.address}" for role, contract in installed.contracts.items()),
        ]
        self.stdout.write("\n".join(lines))
