"""What FIF_PRODUCTION refuses to start with. The settings import this, so it must need no loaded app.

Each refusal is a SystemExit, which Celery's commands also print as one line.
"""

import hashlib
import hmac
import logging
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from ops.environment import env

if TYPE_CHECKING:
    from wallet.chain.deployment import Deployment

logger = logging.getLogger(__name__)

REQUIRED = ("FIF_SECRET_KEY", "FIF_SITE_URL", "FIF_CHAIN_URL", "EMAIL_URL")
# Of anvil and Hardhat, of `ganache --deterministic`, and of `truffle develop`.
PUBLIC_PHRASES = (
    "test test test test test test test test test test test junk",
    "myth like bonus scare over problem client lizard pioneer submit female collect",
    "candy maple cake sugar pudding cream honey rich smooth crumble sweet treat",
)
ACCOUNTS_EACH = 20


def check_environment(data_folder: Path) -> None:
    missing = [name for name in REQUIRED if not _value(name)]
    if is_play_money():
        if "FIF_CHAIN_URL" not in missing:
            _refuse("FIF_PLAY_MONEY uses the practice chain, so unset it or FIF_CHAIN_URL")
        missing.remove("FIF_CHAIN_URL")
    if missing:
        _refuse(f"set {', '.join(missing)}")
    secret = _value("FIF_SECRET_KEY")
    if len(secret) < 50 or len(set(secret)) < 5:
        _refuse("FIF_SECRET_KEY must be 50 or more random characters, as from `openssl rand -hex 32`")
    if not _value("FIF_SITE_URL").startswith("https://"):
        _refuse("FIF_SITE_URL must begin with https://")
    if _value("EMAIL_URL").startswith("consolemail:"):
        _refuse("EMAIL_URL must name a mail server, or password links would be printed in the logs")
    if env.bool("FIF_DEBUG", default=False):
        _refuse("unset FIF_DEBUG")
    if env.int("FIF_PROXY_COUNT", default=1) < 1:
        _refuse("FIF_PROXY_COUNT must be 1 or more, since HTTPS needs a proxy")
    for name in ("FIF_OPERATOR_KEY", "FIF_SIGNER_KEY"):
        if key := _value(name):
            _check_key(name, key, data_folder)


def is_play_money() -> bool:
    """It must be asked for, so that a forgotten FIF_CHAIN_URL starts no practice chain."""
    return bool(env.bool("FIF_PLAY_MONEY", default=False))


def require_operator_key() -> None:
    """For the process that runs the timers. No other needs the key, or should have it."""
    if not (_value("FIF_OPERATOR_KEY") or is_play_money()):
        _refuse("set FIF_OPERATOR_KEY, without which nothing is settled")


def check_roles(deployment: "Deployment", data_folder: Path) -> None:
    """The guardian's key is never on the server, so only the chain can tell whose it is."""
    from wallet.chain.client import ChainError

    game = deployment.game.functions
    try:
        holders = {role: deployment.chain.read(getattr(game, role)()) for role in ("operator", "guardian")}
    except ChainError as error:
        logger.warning("The contracts' operator and guardian were not checked: %s", error)
        return
    for role, address in holders.items():
        if address in _unsafe_addresses(data_folder):
            _refuse(f"the contracts' {role}, {address}, has a practice key or one that everybody knows")


def _check_key(name: str, key: str, data_folder: Path) -> None:
    from eth_account import Account

    try:
        account = Account.from_key(key)
    except ValueError:
        _refuse(f"{name} is not a private key")
    if int.from_bytes(account.key) < 2**128 or account.address in _unsafe_addresses(data_folder):
        _refuse(f"{name} is a practice key or one that everybody knows. Make a new one")


@cache
def _unsafe_addresses(data_folder: Path) -> frozenset[str]:
    from eth_account import Account
    from eth_account.hdaccount import key_from_seed, seed_from_mnemonic

    from wallet.practice.keys import ROLES

    seeds = [seed_from_mnemonic(phrase, "") for phrase in PUBLIC_PHRASES]
    keys = [key_from_seed(seed, f"m/44'/60'/0'/0/{n}") for seed in seeds for n in range(ACCOUNTS_EACH)]
    keys += [n.to_bytes(32) for n in range(1, ACCOUNTS_EACH + 1)]
    keys += [hashlib.sha256(role.encode()).digest() for role in ROLES]  # This project's tests use these.
    if (practice_secret := data_folder / "practice-chain/secret").exists():
        secret = practice_secret.read_bytes().strip()
        keys += [hmac.digest(secret, role.encode(), "sha256") for role in ROLES]
    return frozenset(Account.from_key(key).address for key in keys)


def _value(name: str) -> str:
    return str(env(name, default="")).strip()


def _refuse(reason: str) -> NoReturn:
    raise SystemExit(f"Cannot start in production: {reason}.")
