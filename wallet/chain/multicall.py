"""Many reads of one block in few requests. It needs no contract on the chain, and no special method."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from time import sleep

from eth_utils.abi import function_signature_to_4byte_selector

from wallet.chain.client import Chain, ChainError, NodeDown

# The answer takes the place of a new contract's code, which may have 24,576 bytes.
READS_AT_ONCE = 750
THREADS = 4
PAUSES_S = (1, 2, 4)

# A constructor that is only ever run by `eth_call`. The reads follow its code, 56 bytes each: 20 of address,
# 4 of selector and 32 of argument. It returns the first word of each answer, and reverts if one has none.
READER = bytes.fromhex(
    "6040 603e"  # out = 64; at = the length of this code
    "5b 80 38 14 6035 57"  # 0x04: if at == codesize(), go to 0x35
    "6038 81 5f 39"  # codecopy(0, at, 56)
    "6020 82 6024 6014 5f 51 6060 1c 5a fa"  # staticcall(gas(), mload(0) >> 96, 20, 36, out, 32)
    "3d 601f 10 16 6029 57"  # if that succeeded with a word or more, go to 0x29
    "5f 5f fd"  # revert(0, 0)
    "5b 6038 01 90 6020 01 90 6004 56"  # 0x29: at += 56; out += 32; go to 0x04
    "5b 50 6040 90 03 6040 f3"  # 0x35: return(64, out - 64)
)


def read_of(contract: str, function: str, argument: str | int | None = None) -> bytes:
    """A call of a view that takes nothing, one address or one number."""
    if isinstance(argument, str):
        kind, number = "address", int(argument, 16)
    else:
        kind, number = "" if argument is None else "uint256", argument or 0
    return bytes.fromhex(contract[2:]) + _selector(f"{function}({kind})") + number.to_bytes(32)


def read_all(chain: Chain, reads: Sequence[bytes], block: int) -> list[int]:
    """The number that each read gives. Raises Reverted if one fails."""
    if len(reads) <= READS_AT_ONCE:
        return _request(chain, block, reads) if reads else []
    threads = ThreadPoolExecutor(THREADS)
    try:
        chunks = (reads[at : at + READS_AT_ONCE] for at in range(0, len(reads), READS_AT_ONCE))
        parts = threads.map(partial(_request_patiently, chain, block), chunks)
        return [number for part in parts for number in part]
    finally:
        threads.shutdown(cancel_futures=True)


def _request_patiently(chain: Chain, block: int, reads: Sequence[bytes]) -> list[int]:
    """So many requests may pass a provider's limit for one second."""
    for pause_s in PAUSES_S:
        try:
            return _request(chain, block, reads)
        except NodeDown:
            sleep(pause_s)
    return _request(chain, block, reads)


def _request(chain: Chain, block: int, reads: Sequence[bytes]) -> list[int]:
    with chain.explained():
        answer = chain.eth.call({"data": READER + b"".join(reads)}, block)
    if len(answer) != 32 * len(reads):
        raise ChainError(f"The node at {chain.host} gave an answer that cannot be read.")
    words = bytes(answer)
    return [int.from_bytes(words[at : at + 32]) for at in range(0, len(words), 32)]


@cache
def _selector(signature: str) -> bytes:
    return function_signature_to_4byte_selector(signature)
