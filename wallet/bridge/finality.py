"""Which blocks are sure enough to be booked."""

from typing import Literal, cast

from django.conf import settings

from wallet.chain.client import Chain, ChainError, NodeDown

Confirmations = int | Literal["safe", "finalized"]

ON_OTHER_CHAINS = 12
# A rollup's block is `safe` once it is on Ethereum, and no longer rests on the sequencer's word.
BY_CHAIN_ID: dict[int, Confirmations] = {
    **dict.fromkeys((1, 11155111, 560048), "finalized"),  # Ethereum, Sepolia, Hoodi
    **dict.fromkeys((56, 97), "finalized"),  # BNB Smart Chain
    **dict.fromkeys((137, 80002), "finalized"),  # Polygon PoS
    **dict.fromkeys((8453, 84532), "safe"),  # Base
    **dict.fromkeys((10, 11155420), "safe"),  # OP Mainnet
    **dict.fromkeys((42161, 42170, 421614), "safe"),  # Arbitrum
}


def confirmations(chain_id: int) -> Confirmations:
    chosen = cast(Confirmations | None, settings.CONFIRMATIONS)
    return BY_CHAIN_ID.get(chain_id, ON_OTHER_CHAINS) if chosen is None else chosen


def confirmed_block(chain: Chain, head: int) -> int:
    if isinstance(rule := confirmations(chain.identity.chain_id), int):
        return max(0, head - rule)
    try:
        with chain.explained():
            return chain.eth.get_block(rule)["number"]
    except NodeDown:
        raise
    except ChainError as error:
        raise ChainError(
            f"{error} If it has no `{rule}` block, set FIF_CONFIRMATIONS to a number."
        ) from error
