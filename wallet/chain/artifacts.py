"""The compiled contracts."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from eth_abi.abi import decode
from eth_utils.abi import function_abi_to_4byte_selector, get_abi_input_types

# A wheel carries the build inside this package.
_PACKAGED = Path(__file__).with_name("build")
BUILD = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "contracts/build"


@cache
def artifact(name: str) -> dict[str, Any]:
    built: dict[str, Any] = json.loads((BUILD / f"{name}.json").read_bytes())
    return built


def decode_error(data: bytes) -> tuple[str, dict[str, Any]] | None:
    """The name and arguments of one of the contracts' custom errors."""
    if (error := _errors().get(data[:4])) is None:
        return None
    values = decode(get_abi_input_types(error), data[4:])
    return error["name"], {field["name"]: value for field, value in zip(error["inputs"], values, strict=True)}


@cache
def _errors() -> dict[bytes, Any]:
    entries = (entry for path in BUILD.glob("*.json") for entry in artifact(path.stem)["abi"])
    return {function_abi_to_4byte_selector(entry): entry for entry in entries if entry["type"] == "error"}
