"""For the operator's settings that most pages need: read once a minute, and again when they change.

The process that changes one sees that at once, and the others within a second.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.core.cache import cache, caches
from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_save

T = TypeVar("T")
KEPT_S, KEPT_NEARBY_S = 60, 1


def remembered(model: type[Model]) -> Callable[[Callable[[], T]], Callable[[], T]]:
    """For a function that reads only this model's rows."""

    def decorate(read: Callable[[], T]) -> Callable[[], T]:
        key = f"remembered:{read.__module__}.{read.__name__}"

        def forget(**signal: Any) -> None:
            _forget(key)
            transaction.on_commit(partial(_forget, key))  # Another request may have read the old row.

        def recall() -> T:
            found = (nearby := caches["nearby"]).get(key)
            if found is None:
                nearby.set(key, found := cache.get_or_set(key, read, KEPT_S), KEPT_NEARBY_S)
            return found  # type: ignore[no-any-return]

        post_save.connect(forget, model, weak=False)
        return recall

    return decorate


def _forget(key: str) -> None:
    cache.delete(key)
    caches["nearby"].delete(key)
