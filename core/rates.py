"""Rate limits, shared between processes through Redis where there is one."""

from functools import cache
from ipaddress import ip_network

import limits
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from core import breaker


@cache
def limiter(url: str = "") -> limits.strategies.MovingWindowRateLimiter:
    """Without a URL, this process's own."""
    storage = limits.storage.storage_from_string(url or "memory://", **breaker.TIMEOUTS)
    return limits.strategies.MovingWindowRateLimiter(storage)


def allow(rate: str, action: str, who: str) -> bool:
    """Count one action against a rate such as "20/minute;300/hour", and say whether it fits."""

    def fits(counter: limits.strategies.RateLimiter) -> bool:
        return all(counter.hit(limit, action, who) for limit in limits.parse_many(rate))

    if not settings.REDIS_URL:
        return fits(limiter())
    return breaker.shared_or_local(lambda: fits(limiter(settings.REDIS_URL)), lambda: fits(limiter()))


def network_of(request: HttpRequest, *, ipv6_bits: int = 64) -> str:
    address: str = get_adapter(request).get_client_ip(request)
    # One IPv6 subscriber holds at least a /64.
    return str(ip_network(f"{address}/{ipv6_bits}", strict=False)) if ":" in address else address


def disguised(network: str) -> str:
    """For the database: it tells whether two networks are the same, but not which they are."""
    return salted_hmac("network", network, algorithm="sha256").hexdigest()[:32]
