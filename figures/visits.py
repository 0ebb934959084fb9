"""Counting pages that are loaded with no cookie. The count waits in the cache, so a page makes no query."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from figures.tallies import day_of

KEPT = timedelta(days=2)


class CountVisits(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not request.COOKIES and _is_page_load(request, response):
            key = _key(day_of(timezone.now()))
            cache.add(key, 0, KEPT.total_seconds())
            with suppress(ValueError):  # The cache has lost the key.
                cache.incr(key)
        return response


def waiting(now: datetime) -> dict[date, int]:
    days = {_key(day): day for day in (day_of(now), day_of(now) - timedelta(days=1))}
    return {days[key]: count for key, count in cache.get_many(days).items() if count > 0}


def take(now: datetime) -> dict[date, int]:
    """Visits that arrive meanwhile stay for the next time. The caller holds the figures' lock."""
    counts = waiting(now)
    for day, count in counts.items():
        with suppress(ValueError):
            cache.incr(_key(day), -count)
    return counts


def _is_page_load(request: HttpRequest, response: HttpResponse) -> bool:
    """Health checks and most scripts do not ask for HTML by name."""
    return (
        request.method == "GET"
        and response.status_code == 200
        and response.get("Content-Type", "").startswith("text/html")
        and "text/html" in request.headers.get("Accept", "")
        and "HX-Request" not in request.headers
        and not request.path.startswith("/admin/")
    )


def _key(day: date) -> str:
    return f"figures:visits:{day}"
