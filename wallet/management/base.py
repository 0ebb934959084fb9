"""What the commands that sign transactions share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from getpass import getpass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from eth_account import Account
from eth_account.signers.local import LocalAccount

from core.refusals import Refusal
from wallet.chain.client import ChainError

T = TypeVar("T")


class ChainCommand(BaseCommand):
    """Needs no database, so that a key can be used on a machine other than the server."""

    key_variable: str
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--url", default=settings.CHAIN_URL, help="the node (default: FIF_CHAIN_URL)")
        parser.add_argument(
            "--key-file",
            type=Path,
            help=f"a private key in hex, or a JSON keystore (default: {self.key_variable})",
        )

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except ChainError as error:
            raise CommandError(str(error)) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted. Run the same command again to go on.") from None

    def signer(self, key_file: Path | None) -> LocalAccount:
        source = key_file or self.key_variable
        try:
            key = (key_file.read_text("utf-8-sig") if key_file else os.environ[self.key_variable]).strip()
            secret = Account.decrypt(key, getpass(f"Password of {source}: ")) if key.startswith("{") else key
            account: LocalAccount = Account.from_key(secret)
        except OSError as error:
            raise CommandError(f"Cannot read {source}: {error.strerror}.") from error
        except (KeyError, ValueError):
            # The cause is left out, since it could quote the key.
            raise CommandError(
                f"No usable key in {source}. Give 64 hexadecimal digits, "
                "or --key-file with a keystore and its password."
            ) from None
        return account


def argument(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Let argparse show a Refusal's message."""

    def parsed(text: str) -> T:
        try:
            return parse(text)
        except Refusal as refusal:
            raise ArgumentTypeError(str(refusal)) from refusal

    return parsed


def whole_number(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) < 2**32):
        raise ArgumentTypeError(f"give a whole number from 0 to {2**32 - 1}")
    return int(text)


def site_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(text)
    return parts.geturl()
