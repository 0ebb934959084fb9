"""For `fif verify --node`: the record's word is the one that the chain drew for this very table."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from eth_utils.address import is_address, to_checksum_address

from engine import record_format
from engine.verifying.reading import Disagreement, Unreadable
from game.potato import contract
from game.potato.contract import Seen, Stage
from wallet.chain.client import Chain, ChainError, NodeDown


def check(record: dict[str, Any], url: str, trusted_game: str | None) -> Iterator[str]:
    """The record has passed the checks that need no node."""
    stated = record["chain"]
    if trusted_game and not is_address(trusted_game):
        raise Unreadable(f"{trusted_game} is not an address.")
    try:
        chain = Chain(url)
        if chain.identity.chain_id != stated["id"]:
            raise Unreadable(f"That node is on {chain.identity}, and the table on chain {stated['id']}.")
        hands = chain.contract("Hands", to_checksum_address(stated["contract"]))
        if not chain.has_code(hands.address):
            raise Disagreement("chain.contract: the node has no contract there.")
        _compare(record, contract.read_table(chain, hands, UUID(record["id"])))
        read, calls = chain.read, hands.functions
        game, coordinator, count = (
            read(calls.game()),
            read(calls.s_vrfCoordinator()),
            read(calls.tableCount()),
        )
        played, unanswered, abandoned = (read(calls.ended(stage)) for stage in Stage if stage.is_final)
    except NodeDown as error:
        raise Unreadable(str(error)) from None
    except ChainError as error:
        raise Unreadable(f"The table could not be read from the chain. {error}") from None
    if trusted_game and game != to_checksum_address(trusted_game):
        raise Disagreement(f"chain.contract: it belongs to the Game at {game}.")
    yield f"The Hands at {hands.address} got that word for this table, from the coordinator at {coordinator}."
    yield (
        f"Of its {count} tables, {played} were played, {unanswered} got no word, {abandoned} were abandoned, "
        f"and {count - played - unanswered - abandoned} have not ended."
    )
    yield "That is all as the contract tells it. A look-alike could lie, so check its source on an explorer."


def _compare(record: dict[str, Any], seen: Seen | None) -> None:
    if seen is None:
        raise Disagreement("id: the contract has no such table.")
    players, opening = record["players"], seen.opening
    terms_hash = contract.terms_hash(
        [each["bytes"] for each in players],
        is_ordered=record["is_ordered"],
        bank_size=record["bank"]["size"],
        hand_units=record["hand_units"],
    )
    if seen.word is None or seen.word.hex() != record["chain"]["word"]:
        raise Disagreement(f"chain.word: the chain has {seen.word.hex() if seen.word else 'none'}.")
    if opening.commitment.hex() != record["commitment"]:
        raise Disagreement(f"commitment: the chain has {opening.commitment.hex()}.")
    if (opening.players, opening.hands) != ([each.get("address") for each in players], players[0]["hands"]):
        raise Disagreement("players: the chain minted other hands.")
    if opening.terms_hash != terms_hash:
        raise Disagreement("players: their bytes or the terms are not those that were fixed before the word.")
    if seen.stage.is_final and seen.record_hash.hex() != record_format.sha256(record):
        raise Disagreement(f"The chain ended this table with the record {seen.record_hash.hex()}.")
