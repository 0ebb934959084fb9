"""From a file to a record, and the two ways in which a record can fail."""

import json
from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

MOST_BYTES = 32 * 2**20
DEEPEST = 16
LARGEST = 2**53 - 1


class Unreadable(Exception):
    """It cannot be checked at all."""


class Disagreement(Exception):
    """The first thing that is not as the rules say."""


class Shape(BaseModel):
    """The fields that a check computes with. Those that it only compares need no declaring."""

    model_config = ConfigDict(strict=True, frozen=True)


S = TypeVar("S", bound=Shape)


def read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return parse(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"{path} cannot be read: {error.strerror}.") from None
    except Unreadable as error:
        raise Unreadable(f"{path} {error}") from None


def parse(data: bytes) -> Any:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"is larger than {MOST_BYTES >> 20} MiB, which no record is.")
    if not data.strip():
        raise Unreadable("is empty. Download the record again.")
    too_deep = Unreadable(f"is nested more than {DEEPEST} deep, which no record is.")
    try:
        content = json.loads(data, object_pairs_hook=_object, parse_float=_number)
        if _is_deeper(content, DEEPEST):
            raise too_deep
        json.dumps(content, ensure_ascii=False).encode()  # Half a surrogate pair cannot be hashed.
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise Unreadable(
            f"is not JSON (line {error.lineno}, column {error.colno}: {error.msg}). "
            "A record is the file behind “Download the record” on a game's result page."
        ) from None
    except UnicodeError:
        raise Unreadable("is not Unicode text, so it is not a record.") from None
    except ValueError:
        raise Unreadable("holds a number far longer than any in a record.") from None
    return content


def shaped(shape: type[S], content: Any) -> S:
    try:
        return shape.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
        problem = "Input should be an object" if first["type"] == "model_type" else first["msg"]
        raise Disagreement(f"{where.lstrip('.') or 'The file'}: {problem}.") from None


def agree(where: str, stated: Any, computed: Any) -> None:
    """Names the first difference, in the order of `computed`."""
    if isinstance(stated, dict) and isinstance(computed, dict):
        for name, value in computed.items():
            if name not in stated:
                raise Disagreement(f"{where}.{name}: it is missing.")
            agree(f"{where}.{name}", stated[name], value)
    elif isinstance(stated, list) and isinstance(computed, list):
        for index, pair in enumerate(zip(stated, computed, strict=False)):
            agree(f"{where}[{index}]", *pair)
        if len(stated) != len(computed):
            raise Disagreement(f"{where}: the record has {len(stated)}, but the rules give {len(computed)}.")
    elif stated != computed or isinstance(stated, bool) != isinstance(computed, bool):
        raise Disagreement(
            f"{where}: the record says {quoted(stated)}, but the rules give {quoted(computed)}."
        )


def quoted(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= 70 else f"{text[:70]}…"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(content := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise Unreadable(f"has the field {quoted(name)} twice in one object, so it can be read in two ways.")
    return content


def _number(text: str) -> int | float:
    """Some tools write 8 as 8.0, and to JSON they are the same."""
    return int(number) if (number := float(text)).is_integer() and abs(number) <= LARGEST else number


def _is_deeper(content: Any, levels: int) -> bool:
    if not isinstance(content, dict | list):
        return False
    inside = content.values() if isinstance(content, dict) else content
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inside)
