"""A game can add contracts of its own beside a deployment. Its app registers their `Blueprint`."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from eth_typing import ChecksumAddress
from web3.contract import Contract

from wallet.audit import Check
from wallet.chain.deployment import Deployment

Options = Mapping[str, Any]


@dataclass(frozen=True)
class Installed:
    """An extension's contracts on the site's chain."""

    deployment: Deployment
    contracts: Mapping[str, Contract]  # by role

    def __getitem__(self, role: str) -> Contract:
        return self.contracts[role]


class Blueprint:
    name: str
    # From each role to its contract's name, in the order of their creation. The last one has `game()`.
    contracts: Mapping[str, str]
    # The logs that the site copies, by role. Each of those contracts counts them in `logCount()`.
    events: Mapping[str, Sequence[str]] = {}
    # What the wallet's history calls a payment of tokens to a contract, by role.
    payments: Mapping[str, Any] = {}

    def add_arguments(self, parser: ArgumentParser) -> None:
        """Its options for `fif deploy --add`."""

    def options(self, given: Options) -> Options:
        """Its own of the command's options, as JSON holds them. Raises a Refusal if one is missing."""
        return {}

    def practice_options(self, deployment: Deployment) -> Options:
        return {}

    def arguments(
        self, deployment: Deployment, at: Mapping[str, ChecksumAddress], options: Options
    ) -> Mapping[str, tuple[Any, ...]]:
        """Each constructor's, by role. `at` has the addresses that the contracts will get."""
        raise NotImplementedError

    def subject(self, role: str, event: str, args: Mapping[str, Any]) -> str:
        raise NotImplementedError

    def apply(self, subjects: Sequence[str], *, now: datetime) -> None:
        """Make the site agree with the copied logs of these subjects. The bridge's lock is held.

        After a deep reorganisation or a restore, a subject may also have lost logs.
        """

    def check_books(self) -> list[Check]:
        """Its part of the audit that needs no chain."""
        return []

    def read_books(self) -> Any:
        """What `check_chain` needs, read in one view of the database."""

    def check_chain(self, installed: Installed, books: Any, block: int) -> list[Check]:
        return []


BLUEPRINTS: dict[str, Blueprint] = {}


def register(blueprint: Blueprint) -> None:
    BLUEPRINTS[blueprint.name] = blueprint
