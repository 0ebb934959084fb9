"""What the indexer knows of its last block, so that the node need not be asked for it again."""

from dataclasses import dataclass

from wallet.chain.supplies import CheckedSpan, Supplies
from wallet.models import Bridge


@dataclass(frozen=True)
class Bookmark:
    block_hash: str
    timestamp: int
    supplies: Supplies | None
    quiet_since: int  # no later block has a log of the contracts


def stored(bridge: Bridge) -> Bookmark | None:
    """None if something other than the indexer has set the last block."""
    bookmark = Bookmark(**bridge.bookmark) if bridge.bookmark else None
    return bookmark if bookmark and bookmark.block_hash == bridge.indexed_hash else None


def following(bridge: Bridge, checked: CheckedSpan) -> Bookmark:
    span, earlier = checked.span, stored(bridge)
    quiet_since = earlier.quiet_since if earlier else bridge.indexed_block or 0
    if span.logs:
        quiet_since = span.logs[-1][0]["blockNumber"]
    return Bookmark(span.last_hash, int(span.last_at.timestamp()), checked.supplies, quiet_since)
