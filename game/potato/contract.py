"""A table as the Hands contract has it. Needs no site, so `fif verify` uses it too."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING
from uuid import UUID

from engine import record_format

if TYPE_CHECKING:
    from web3.contract import Contract

    from wallet.chain.client import Chain

NOBODY = 255  # as the winner's seat
IDS_PER_TABLE = 100


class Stage(IntEnum):
    NONE = 0
    ASKED = 1
    DRAWN = 2
    PLAYED = 3
    UNANSWERED = 4
    ABANDONED = 5

    @property
    def is_final(self) -> bool:
        return self >= Stage.PLAYED


@dataclass(frozen=True)
class Opening:
    """All that is fixed before the word is asked for, in the order of `open`'s arguments."""

    commitment: bytes
    terms_hash: bytes
    players: list[str]
    hands: int


@dataclass(frozen=True)
class Seen:
    number: int
    stage: Stage
    opening: Opening
    request_id: int
    word: bytes | None
    winner: int
    exploded: int  # a bit for each hand
    record_hash: bytes


def terms_hash(players_bytes: Sequence[str], *, is_ordered: bool, bank_size: int, hand_units: int) -> bytes:
    """Without it, a server that had seen the word could try other bytes or terms until it liked the game."""
    terms = {"is_ordered": is_ordered, "bank_size": bank_size, "hand_units": hand_units}
    return bytes.fromhex(record_format.sha256(terms | {"bytes": list(players_bytes)}))


def read_table(chain: "Chain", hands: "Contract", table_id: UUID) -> Seen | None:
    """At the newest block."""
    number, fields = chain.read(hands.functions.tableOf(table_id.bytes))
    _, stage, has_word, each, winner, exploded, _, commitment, terms, request_id, word, record, players = (
        fields
    )
    if not number:
        return None
    opening, drawn = Opening(commitment, terms, list(players), each), word.to_bytes(32) if has_word else None
    return Seen(number, Stage(stage), opening, request_id, drawn, winner, exploded, record)
