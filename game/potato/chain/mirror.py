"""What the site says of a table to the chain, and what it notes of the chain's answer."""

from engine.seeds import PLAYER_BYTES
from game.potato import contract
from game.potato.contract import Opening, Seen
from game.potato.models import ChainTable, Table
from wallet.amounts import UNIT


def opening_of(table: Table) -> Opening:
    seats = list(table.seats.all())
    terms_hash = contract.terms_hash(
        [bytes(seat.player_bytes or bytes(PLAYER_BYTES)).hex() for seat in seats],
        is_ordered=table.is_ordered,
        bank_size=table.game.terms["bank_size"],
        hand_units=table.hand_tickets * UNIT,
    )
    addresses = [seat.address for seat in seats]
    return Opening(bytes.fromhex(table.game.commitment), terms_hash, addresses, table.hands)


def note(table: Table, seen: Seen, address: str) -> bool:
    """Return True if it is news."""
    fields = {"number": seen.number, "stage": seen.stage, "contract": address}
    fields |= {"winner": seen.winner, "exploded": seen.exploded}
    return bool(ChainTable.objects.filter(room=table).exclude(**fields).update(**fields))
