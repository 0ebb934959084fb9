"""The chain's SQLite file. Blocks, receipts and logs are kept as the JSON that is served."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eth.db.backends.base import BaseDB
from eth_typing import Hash32

from wallet.practice.node.wire import Json

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
BEGIN;
CREATE TABLE IF NOT EXISTS trie (key BLOB PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS clock (id INTEGER PRIMARY KEY, offset_s INTEGER NOT NULL);
INSERT OR IGNORE INTO clock VALUES (1, 0);
CREATE TABLE IF NOT EXISTS blocks (
    number INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, timestamp INTEGER NOT NULL,
    state_root BLOB NOT NULL, body TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS transactions (
    block INTEGER PRIMARY KEY REFERENCES blocks ON DELETE CASCADE, hash TEXT NOT NULL UNIQUE,
    body TEXT NOT NULL, receipt TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS logs (
    block INTEGER REFERENCES blocks ON DELETE CASCADE, position INTEGER, address TEXT NOT NULL,
    topic0 TEXT, topic1 TEXT, topic2 TEXT, topic3 TEXT, body TEXT NOT NULL,
    PRIMARY KEY (block, position)
);
CREATE INDEX IF NOT EXISTS logs_by_address ON logs (address, block);
CREATE INDEX IF NOT EXISTS logs_by_event ON logs (topic0, block);
COMMIT;
"""


@dataclass(frozen=True)
class Block:
    number: int
    hash: str
    timestamp: int
    state_root: Hash32


class TrieNodes(BaseDB):
    def __init__(self, sql: sqlite3.Connection) -> None:
        self.sql = sql

    def __getitem__(self, key: bytes) -> bytes:
        row = self.sql.execute("SELECT value FROM trie WHERE key = ?", [key]).fetchone()
        if row is None:
            raise KeyError(key)
        return bytes(row[0])

    def __setitem__(self, key: bytes, value: bytes) -> None:
        # A key is the hash of its value, so a row never changes.
        self.sql.execute("INSERT OR IGNORE INTO trie VALUES (?, ?)", [key, value])

    def __delitem__(self, key: bytes) -> None:
        """Nothing is pruned: calls at past blocks need the old nodes."""


class Store:
    def __init__(self, path: Path) -> None:
        self.sql = sqlite3.connect(path, isolation_level=None)
        self.sql.executescript(SCHEMA)
        self.trie = TrieNodes(self.sql)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.sql.execute("BEGIN")
        with self.sql:
            yield

    def head(self) -> Block:
        block = self._block("ORDER BY number DESC LIMIT 1")
        assert block, "the genesis is written before anything is served"
        return block

    def block_by_number(self, number: int) -> Block | None:
        return self._block("WHERE number = ?", number)

    def block_by_hash(self, block_hash: str) -> Block | None:
        return self._block("WHERE hash = ?", block_hash)

    def block_body(self, number: int) -> Json:
        return self._bodies("SELECT body FROM blocks WHERE number = ?", number)[0]

    def transaction_body(self, transaction_hash: str) -> Json | None:
        return next(
            iter(self._bodies("SELECT body FROM transactions WHERE hash = ?", transaction_hash)), None
        )

    def receipt(self, transaction_hash: str) -> Json | None:
        return next(
            iter(self._bodies("SELECT receipt FROM transactions WHERE hash = ?", transaction_hash)), None
        )

    def receipts(self, number: int) -> list[Json]:
        return self._bodies("SELECT receipt FROM transactions WHERE block = ?", number)

    def hashes_before(self, number: int) -> Iterator[Hash32]:
        query = "SELECT hash FROM blocks WHERE number < ? ORDER BY number DESC LIMIT 256"
        for (block_hash,) in self.sql.execute(query, [number]).fetchall():
            yield Hash32(bytes.fromhex(block_hash[2:]))

    def logs(
        self, first: int, last: int, addresses: Sequence[str], topics: Sequence[Sequence[str]], limit: int
    ) -> list[Json]:
        """An empty list of addresses, or of alternatives for a topic, matches any."""
        columns = {"address": addresses} | {f"topic{place}": wanted for place, wanted in enumerate(topics)}
        conditions = " AND ".join(
            f"{column} IN ({', '.join('?' * len(wanted))})" if wanted else f"{column} IS NOT NULL"
            for column, wanted in columns.items()
        )
        return self._bodies(
            f"SELECT body FROM logs WHERE block BETWEEN ? AND ? AND {conditions}"
            " ORDER BY block, position LIMIT ?",
            first,
            last,
            *(value for wanted in columns.values() for value in wanted),
            limit,
        )

    def add_block(self, block: Block, body: Json) -> None:
        self.sql.execute(
            "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)",
            [block.number, block.hash, block.timestamp, block.state_root, json.dumps(body)],
        )

    def add_transaction(self, block: Block, body: Json, receipt: Json) -> None:
        self.sql.execute(
            "INSERT INTO transactions VALUES (?, ?, ?, ?)",
            [block.number, body["hash"], json.dumps(body), json.dumps(receipt)],
        )
        for position, log in enumerate(receipt["logs"]):
            topics = [*log["topics"], None, None, None, None][:4]
            self.sql.execute(
                "INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [block.number, position, log["address"], *topics, json.dumps(log)],
            )

    def reset_head(self, number: int, state_root: Hash32) -> None:
        self.sql.execute("DELETE FROM blocks WHERE number > ?", [number])
        self.sql.execute("UPDATE blocks SET state_root = ? WHERE number = ?", [state_root, number])

    def clock_offset_s(self) -> int:
        return int(self.sql.execute("SELECT offset_s FROM clock").fetchone()[0])

    def set_clock_offset(self, offset_s: int) -> None:
        self.sql.execute("UPDATE clock SET offset_s = ?", [offset_s])

    def _block(self, clause: str, *values: object) -> Block | None:
        query = f"SELECT number, hash, timestamp, state_root FROM blocks {clause}"
        row = self.sql.execute(query, values).fetchone()
        return Block(*row) if row else None

    def _bodies(self, query: str, *values: Any) -> list[Json]:
        return [json.loads(body) for (body,) in self.sql.execute(query, values)]
