"""The Winner's badge, as the chain draws it."""

import json
from base64 import b64decode
from typing import Any

from django.core.cache import cache
from eth_utils.address import to_checksum_address

from wallet.chain.client import NodeDown
from wallet.models import Bridge
from wallet.network import contracts

KEEP_S = 10


def badge_of(address: str) -> dict[str, Any]:
    """Its metadata, which is empty before the first claim. Raises ChainError."""
    # Profiles are public, and must not become a way to flood the node.
    found: dict[str, Any] = cache.get_or_set(f"badge:{address}", lambda: _read(address), KEEP_S) or {}
    return found


def _read(address: str) -> dict[str, Any]:
    if Bridge.get_solo().failures:
        raise NodeDown("The indexer cannot reach the node.")
    deployment, badge_id = contracts(), int(address, 16)
    read, badge = deployment.chain.read, deployment.badge.functions
    if not read(badge.balanceOf(to_checksum_address(address), badge_id)):
        return {}
    return dict(json.loads(b64decode(read(badge.uri(badge_id)).partition(",")[2])))
