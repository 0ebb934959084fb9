"""The cache of a site with several processes."""

from functools import partial, partialmethod
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from core import breaker

_local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 10_000}})


class SharedCache(RedisCache):
    """While Redis is away each process has a cache of its own, so that logins work and stay throttled."""

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        shared, local = (partial(getattr(each, method), *args, **kwargs) for each in (super(), _local))
        return breaker.shared_or_local(shared, local)


for _method in (
    "add",
    "get",
    "set",
    "touch",
    "delete",
    "incr",
    "has_key",
    "get_many",
    "set_many",
    "delete_many",
):
    setattr(SharedCache, _method, partialmethod(SharedCache._either, _method))
