"""For the operator's settings that most pages need: read once a minute, and again as soon as they change."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache import cache
from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_save

T = TypeVar("T")
KEPT_S = 60


def remembered(model: type[Model]) -> Callable[[Callable[[], T]], Callable[[], T]]:
    """For a function that reads only this model's rows."""

    def decorate(read: Callable[[], T]) -> Callable[[], T]:
        key = f"remembered:{read.__module__}.{read.__name__}"

        def forget(**signal: Any) -> None:
            cache.delete(key)
            transaction.on_commit(lambda: cache.delete(key))  # Another request may have read the old row.

        def recall() -> T:
            return cache.get_or_set(key, read, KEPT_S)  # type: ignore[return-value]

        post_save.connect(forget, model, weak=False)
        return recall

    return decorate
