"""From a record's hash to the hash in its settlement on chain."""

import hashlib
from typing import Annotated, Any

from pydantic import Field

from engine.verifying.reading import Disagreement, Shape, Unreadable, agree, shaped

FORMAT = "find-it-first/settlement"
Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Batch(Shape):
    number: int
    chain_id: int
    contract: str = Field(pattern="^0x[0-9a-fA-F]{40}$")
    transaction: str = Field(pattern="^0x[0-9a-f]{64}$")
    record_hashes: list[Hash]
    records_hash: Hash


class Settlement(Shape):
    batch: Batch | None


def listing(content: Any, record_hash: str) -> Batch:
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Unreadable(f'The settlement file has no "format": "{FORMAT}".')
    if (batch := shaped(Settlement, content).batch) is None:
        raise Unreadable("This game was not settled yet when that file was saved. Download it again later.")
    if record_hash not in batch.record_hashes:
        raise Disagreement(f"batch.record_hashes: batch {batch.number} does not list this record.")
    listed = b"".join(map(bytes.fromhex, sorted(batch.record_hashes)))
    agree("batch.records_hash", batch.records_hash, hashlib.sha256(listed).hexdigest())
    return batch
