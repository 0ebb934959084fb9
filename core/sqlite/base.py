"""Django's SQLite backend, which tells the scheduler what each thread does."""

from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

from core.sqlite.scheduler import scheduler


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_in_turn)

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            scheduler.after_transaction()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            scheduler.after_transaction()

    def close_if_unusable_or_obsolete(self) -> None:
        """Django and Channels call this around each request, and each piece of work on a thread."""
        super().close_if_unusable_or_obsolete()
        scheduler.after_work()


def _in_turn(execute: Callable[..., Any], sql: str, *others: Any) -> Any:
    scheduler.before_query(begins=(begins := sql.startswith("BEGIN")))
    result = execute(sql, *others)
    if begins:
        scheduler.in_transaction()
    return result
