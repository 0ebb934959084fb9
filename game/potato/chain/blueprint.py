"""Adding the Hands contract beside a deployment."""

import re
from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from eth_typing import ChecksumAddress

from core.refusals import Refusal
from game.potato import rules
from game.potato.chain import stand_in
from wallet.addresses import parse_address
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.extensions.blueprints import Blueprint, Options

NAME, HANDS = rules.KEY, "hands"
REQUIRED = ("vrf_coordinator", "vrf_key_hash", "vrf_subscription")
MAX_CONFIRMATIONS = 200  # the coordinator's own limit


class HandsBlueprint(Blueprint):
    name = NAME
    contracts = {HANDS: "Hands"}

    def add_arguments(self, parser: ArgumentParser) -> None:
        group = parser.add_argument_group(f"for --add {NAME}", "Chainlink VRF 2.5, paid by a subscription")
        group.add_argument("--vrf-coordinator", metavar="ADDRESS")
        group.add_argument("--vrf-key-hash", metavar="HASH", help="the gas lane")
        group.add_argument("--vrf-subscription", metavar="ID")
        group.add_argument(
            "--vrf-confirmations",
            metavar="N",
            type=int,
            default=3,
            help="blocks before the answer (default: 3)",
        )
        group.add_argument(
            "--vrf-native", action="store_true", help="pay in the chain's own coin, not in LINK"
        )

    def options(self, given: Options) -> Options:
        if missing := ["--" + name.replace("_", "-") for name in REQUIRED if not given[name]]:
            raise Refusal(f"--add {NAME} needs {', '.join(missing)}.")
        coordinator, key_hash, subscription = (given[name].strip() for name in REQUIRED)
        if not re.fullmatch("0x[0-9a-fA-F]{64}", key_hash):
            raise Refusal("--vrf-key-hash is 0x and 64 hexadecimal digits.")
        if not (re.fullmatch("[0-9]{1,78}", subscription) and 0 < int(subscription) < 2**256):
            raise Refusal("--vrf-subscription is the subscription's id, a whole number above 0.")
        if not 1 <= given["vrf_confirmations"] <= MAX_CONFIRMATIONS:
            raise Refusal(f"--vrf-confirmations is from 1 to {MAX_CONFIRMATIONS}.")
        try:
            address = parse_address(coordinator)
        except Refusal as refusal:
            raise Refusal(f"--vrf-coordinator: {refusal}") from None
        return {
            "vrf_coordinator": address,
            "vrf_key_hash": key_hash.lower(),
            "vrf_subscription": str(int(subscription)),
            "vrf_confirmations": given["vrf_confirmations"],
            "vrf_native": given["vrf_native"],
        }

    def practice_options(self, deployment: Deployment) -> Options:
        return {
            "vrf_coordinator": stand_in.deploy(deployment.chain),
            "vrf_key_hash": "0x" + bytes(32).hex(),
            "vrf_subscription": "1",
            "vrf_confirmations": 1,
            "vrf_native": False,
        }

    def arguments(
        self, deployment: Deployment, at: Mapping[str, ChecksumAddress], options: Options
    ) -> Mapping[str, tuple[Any, ...]]:
        coordinator, key_hash, subscription = (options[name] for name in REQUIRED)
        if not deployment.chain.has_code(coordinator):
            raise ChainError(f"There is no coordinator at {coordinator} on {deployment.chain.identity}.")
        request = key_hash, int(subscription), options["vrf_confirmations"], options["vrf_native"]
        return {HANDS: (deployment.game.address, coordinator, *request)}
