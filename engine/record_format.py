"""What the writer of a record and its verifier share. Pure, so that `fif verify` needs no site."""

import hashlib
from typing import Any

import rfc8785

FORMAT = "find-it-first/record"
VERSION = 1  # unless a mode names a later one
KNOWN_VERSIONS = (1, 2)


def canonical(content: Any) -> str:
    return rfc8785.dumps(content).decode()


def sha256(content: Any) -> str:
    return hashlib.sha256(canonical(content).encode()).hexdigest()


def checksum(record: dict[str, Any]) -> str:
    return sha256({name: value for name, value in record.items() if name != "checksum"})
