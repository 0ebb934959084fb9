"""The practice chain's keys, derived from a secret kept beside that chain. They guard only play money."""

import fcntl
import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from eth_account import Account
from eth_account.signers.local import LocalAccount

from players.secrets import stored_secret
from wallet.chain.client import ChainError

ROLES = ("deployer", "author", "operator", "guardian", "house")


def practice_folder() -> Path:
    return settings.DATA_DIR / "practice-chain"


def practice_key(role: str) -> LocalAccount:
    if settings.CHAIN_URL:
        raise ChainError("Practice keys are for the practice chain alone.")
    practice_folder().mkdir(mode=0o700, exist_ok=True)
    secret = stored_secret(practice_folder() / "secret")
    account: LocalAccount = Account.from_key(hmac.digest(secret.encode(), role.encode(), "sha256"))
    return account


@contextmanager
def alone(address: str = "") -> Iterator[None]:
    """Keep other threads and processes from taking the nonces of a wallet, or of the site's own keys.

    A wallet's lock comes before the site's. Wallets share 256 locks, so never hold two of theirs.
    """
    locks = practice_folder() / "locks"
    locks.mkdir(exist_ok=True)
    with (locks / (address[-2:].lower() or "site")).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
