"""The loop of a timer's round."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")


def each_alone(due: Iterable[T], act: Callable[[T], object], *, what: str = "") -> None:
    """One row that fails must not hold up those behind it. `what` names a bare id in the log."""
    for row in list(due):
        try:
            act(row)
        except Exception:
            logger.exception("%s could not go on. The others do.", f"{what} {row}".lstrip())
