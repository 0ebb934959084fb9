import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from engine import record_format
from engine.verifying import reading
from ops.verifying import modes, settlement
from tournaments import verifying as events

HELP = (
    "Recomputes a record's moves, scores and winner, with no database. "
    "Exits with 0 if all agree, 1 if something does not, and 2 if it cannot tell."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a game's or an event's record")
    parser.add_argument(
        "--matches",
        metavar="FOLDER",
        type=Path,
        help="where an event's matches' records are (default: beside it)",
    )
    parser.add_argument(
        "--settlement",
        metavar="FILE",
        type=Path,
        help="the game's settlement.json: check that it lists the record",
    )
    parser.add_argument(
        "--node", metavar="URL", help="an EVM node: check the settlement, or a random word, on its chain"
    )
    parser.add_argument(
        "--contract", metavar="ADDRESS", help="the Game contract that you trust (default: the settlement's)"
    )


def main(arguments: list[str], games: Sequence[str]) -> int:
    parser = ArgumentParser(prog="fif verify", description=HELP)
    add_arguments(parser)
    return run(vars(parser.parse_args(arguments)), games)


def run(options: dict[str, Any], games: Sequence[str]) -> int:
    try:
        for line in _checks(options, games):
            print(line)
    except reading.Disagreement as error:
        print(f"Does not agree. {error}", file=sys.stderr)
        return 1
    except reading.Unreadable as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _checks(options: dict[str, Any], games: Sequence[str]) -> Iterator[str]:
    record = reading.read(options["file"])
    has_word = isinstance(record, dict) and "chain" in record and not events.is_event(record)
    if options["node"] and not (options["settlement"] or has_word):
        raise reading.Unreadable("--node needs --settlement.")
    if options["contract"] and not options["node"]:
        raise reading.Unreadable("--contract needs --node.")
    if events.is_event(record):
        outcome = events.verify(
            record, options["matches"] or options["file"].parent, partial(modes.verify, packages=games)
        )
        record_hash = events.hash_of(record)
    else:
        outcome, record_hash = modes.verify(record, games), record_format.sha256(record)
    yield f"All agrees. {outcome}"
    yield f"The record's SHA-256 is {record_hash}."
    if has_word and options["node"]:
        yield from modes.check_chain(record, games, options["node"], options["contract"])
    elif has_word:
        yield "Give --node to check that the chain drew its random word."
    if not options["settlement"]:
        return
    batch = settlement.listing(reading.read(options["settlement"]), record_hash)
    yield f"Batch {batch.number} lists it, and has the recordsHash 0x{batch.records_hash}."
    if not options["node"]:
        yield f"The chain was not asked. Give --node, or look for that hash in {batch.transaction}."
        return
    from ops.verifying import node  # Only here, since web3 takes a second to import.

    contract = options["contract"] or batch.contract
    node.check(batch, options["node"], contract)
    yield f"The Game at {contract} on chain {batch.chain_id} settled that batch with that hash."
