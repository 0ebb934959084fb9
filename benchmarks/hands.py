"""Gas for a first Hot Potato table of new players, on anvil with Chainlink's mock, which checks no proof."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from uuid import UUID

import django
from eth_utils.address import to_checksum_address

from benchmarks.scratch import measure_in
from tests.chains import anvil
from tests.contracts.economy import KEYS, Economy
from tests.mocks import chainlink_deployer

TABLE, SECRET, RECORD = UUID(int=1), b"s" * 32, b"r" * 32
WAIT_S = 600


def measure() -> dict[str, float]:
    return measure_in(__name__)


def _measure_here(folder: Path) -> dict[str, float]:
    django.setup()
    from tests.potato.vrf import Vrf, fif_deploy_add

    with anvil() as chain:
        vrf = Vrf(Economy.deploy(chain, folder), chainlink_deployer("node"), folder)
        (folder / "again").mkdir()
        before = chain.eth.block_number
        fif_deploy_add(vrf.economy.deployment, folder / "again", *vrf.options)
        blocks = map(chain.eth.get_block, range(before + 1, chain.eth.block_number + 1))
        figures: dict[str, float] = {"deploy_gas": sum(block["gasUsed"] for block in blocks)}
        for seats, hands in ((2, 1), (12, 3)):
            with vrf.economy.restored():
                used = _table(vrf, seats, hands)
                figures |= {f"{name}_{seats * hands}_hands_gas": each["gasUsed"] for name, each in used}
        return figures


def _table(vrf: Any, seats: int, hands: int) -> Iterator[tuple[str, Any]]:
    def send(name: str, *arguments: object) -> tuple[str, Any]:
        return name, vrf.chain.send(vrf.hands[name](TABLE.bytes, *arguments), KEYS.operator)

    players = [to_checksum_address(hashlib.sha256(bytes([seat])).digest()[:20]) for seat in range(seats)]
    yield send("open", hashlib.sha256(SECRET).digest(), RECORD, players, hands, WAIT_S)
    with vrf.economy.restored():
        vrf.economy.wait(WAIT_S + 1)
        yield send("expire", SECRET)
    assert vrf.answer(TABLE)
    yield "answer", vrf.receipt
    with vrf.economy.restored():
        yield send("abandon", SECRET, RECORD)
    exploded = 2 ** (hands * (seats - 1)) - 1  # all but the last player's
    yield send("finish", SECRET, RECORD, seats - 1, exploded, [(5, 1)] * seats)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(_measure_here(Path(scratch))))
