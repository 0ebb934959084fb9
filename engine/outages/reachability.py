"""A site that players cannot reach is down, however well its processes run."""

from functools import cache

import httpx
from django.conf import settings

from engine.models import Heartbeat
from engine.outages import heartbeat

TIMEOUT_S = 3


def beat_if_reachable() -> None:
    """Every web process calls this once a second.

    An address counts only once it has been reached, since some networks never let a server call itself.
    """
    url = settings.SITE_URL
    if not url or Heartbeat.get_solo().reached_url != url or _answers(url):
        heartbeat.beat_now()


def watch_once_reached() -> None:
    url = settings.SITE_URL
    if url and Heartbeat.get_solo().reached_url != url and _answers(url):
        Heartbeat.objects.update(reached_url=url)


def _answers(url: str) -> bool:
    try:
        response = _client().get(f"{url}/livez")
    except httpx.HTTPError:
        return False
    # A proxy's own page for a site that it cannot reach may have any status.
    return response.status_code == 200 and response.text == "ok\n"


@cache
def _client() -> httpx.Client:
    # A connection that is kept open would go on working after new ones have begun to fail.
    return httpx.Client(timeout=TIMEOUT_S, limits=httpx.Limits(max_keepalive_connections=0))
