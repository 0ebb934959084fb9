"""Sign-In with Ethereum (EIP-4361). The server writes the message and keeps it, so it never parses one."""

import re
import secrets
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError
from eth_account import Account
from eth_account.messages import defunct_hash_message, encode_defunct
from eth_keys.exceptions import BadSignature
from eth_typing import ChecksumAddress
from eth_utils.address import to_checksum_address
from eth_utils.exceptions import ValidationError
from hexbytes import HexBytes

from core import brand
from core.refusals import Refusal
from players.models import Player
from wallet.chain.client import Reverted
from wallet.models import Challenge
from wallet.network import contracts

LIFETIME = timedelta(minutes=10)
# The selector of ERC-1271's `isValidSignature`, which is also its answer for yes.
IS_VALID_SIGNATURE = bytes.fromhex("1626ba7e")
MOST_GAS_TO_VERIFY = 1_000_000
# Ends the signature of a wallet that is not deployed yet (ERC-6492).
UNDEPLOYED = bytes.fromhex("6492" * 16)
MAX_GAS_TO_DEPLOY = 3_000_000
# The standard allows spaces, and RFC 3986's reserved and unreserved characters. Wallets may refuse any other.
STATEMENT = re.compile(r"[A-Za-z0-9 ._~:/?#\[\]@!$&'()*+,;=-]+")
# Translators: a wallet shows this. Use only A to Z, digits and plain punctuation, or English is shown.
LINK = gettext_noop("Link this wallet to your {site} account. This costs nothing.")
# Translators: a wallet shows this. Use only A to Z, digits and plain punctuation, or English is shown.
LOG_IN = gettext_noop("Log in to {site}. This costs nothing.")


def challenge(
    *, address: ChecksumAddress, player: Player | None, origin: str, chain_id: int, now: datetime
) -> Challenge:
    """With a player it asks to link the wallet, and without one to log in."""
    Challenge.objects.filter(expires_at__lte=now).delete()
    nonce, expires_at = secrets.token_hex(16), now + LIFETIME
    # Wallets take a domain without a scheme to mean https.
    domain = urlsplit(origin).netloc if origin.startswith("https://") else origin
    lines = [
        f"{domain} wants you to sign in with your Ethereum account:",
        address,
        "",
        _statement(origin, is_link=player is not None),
        "",
        f"URI: {origin}/",
        "Version: 1",
        f"Chain ID: {chain_id}",
        f"Nonce: {nonce}",
        f"Issued At: {now.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        f"Expiration Time: {expires_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
    ]
    return Challenge.objects.create(
        nonce=nonce,
        address=address,
        player=player,
        origin=origin,
        message="\n".join(lines),
        expires_at=expires_at,
    )


def verify(
    *, nonce: str, signature: bytes, player: Player | None, origin: str, now: datetime
) -> ChecksumAddress:
    """The address that has signed. The challenge is used up, whether or not the signature is good."""
    open_ones = Challenge.objects.filter(nonce=nonce, player=player, origin=origin, expires_at__gt=now)
    asked = open_ones.first()
    # Of two requests at once, only one deletes the row.
    if asked is None or not open_ones.delete()[0]:
        raise Refusal(_("That request to sign has expired or was used already. Try again."))
    address = to_checksum_address(asked.address)
    if _signer(asked.message, signature) != address and not _contract_agrees(
        address, asked.message, signature
    ):
        raise Refusal(_("That signature is not this wallet’s, or is for another message. Try again."))
    return address


def _statement(origin: str, *, is_link: bool) -> str:
    """In the visitor's language and with the site's name, as far as the standard allows their characters."""
    names = (brand.current().name, urlsplit(origin).hostname or "")
    site = next(filter(STATEMENT.fullmatch, names), "site")
    english = LINK if is_link else LOG_IN
    translated = _(english).replace("{site}", site)
    return translated if STATEMENT.fullmatch(translated) else english.replace("{site}", site)


def _signer(message: str, signature: bytes) -> str | None:
    if len(signature) != 65:
        return None
    try:
        return str(Account.recover_message(encode_defunct(text=message), signature=signature))
    except (BadSignature, ValidationError, ValueError):
        return None


def _contract_agrees(address: ChecksumAddress, message: str, signature: bytes) -> bool:
    if signature.endswith(UNDEPLOYED):
        return _would_agree(address, message, signature.removesuffix(UNDEPLOYED))
    chain = contracts().chain
    # A precompile has no code, and one of them answers with the selector that it was sent.
    if not chain.has_code(address):
        return False
    question = IS_VALID_SIGNATURE + encode(
        ["bytes32", "bytes"], [defunct_hash_message(text=message), signature]
    )
    try:
        with chain.explained():
            answer = chain.eth.call({"to": address, "data": HexBytes(question), "gas": MOST_GAS_TO_VERIFY})
    except Reverted:
        return False
    return answer[:32] == IS_VALID_SIGNATURE.ljust(32, b"\0")


def _would_agree(address: ChecksumAddress, message: str, wrapped: bytes) -> bool:
    """The node deploys the wallet in a call that changes nothing, and asks it."""
    chain = contracts().chain
    try:
        factory, making, signature = decode(["address", "bytes", "bytes"], wrapped)
    except (DecodingError, OverflowError):
        return False
    digest = defunct_hash_message(text=message)
    check = chain.constructor(
        "SignatureCheck", address, digest, to_checksum_address(factory), making, signature
    )
    try:
        with chain.explained():
            chain.eth.call({"data": check.data_in_transaction, "gas": MAX_GAS_TO_DEPLOY})
    except Reverted as answer:
        return answer.name == "SignatureAnswer" and bool(answer.arguments["isValid"])
    return False
