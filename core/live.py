"""Telling open pages that something has changed. Anyone may listen to a topic whose name they know."""

import json
import threading
import time
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from core.layer import LocalLayer

_commit = threading.local()


def topic_group(topic: str) -> str:
    return f"topic.{topic}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def publish(topic: str, **content: Any) -> None:
    """Once the transaction is committed."""
    send_on_commit(topic_group(topic), news(topic, **content))


def nudge(topic: str) -> None:
    """For a page that may take a few seconds to show the change."""
    send_on_commit(topic_group(topic), news(topic) | {"is_change": False})


def tell(player_id: int, **content: Any) -> None:
    """To the pages of this player alone, under the topic "me"."""
    send_on_commit(player_group(player_id), news("me", **content))


def news(topic: str, **content: Any) -> dict[str, Any]:
    """Standings are complete in themselves. Other news is a change, after which parts are rendered again."""
    text = json.dumps({"type": "news", "topic": topic, **content})
    return {"type": "live.news", "text": text, "is_change": "standings" not in content}


def send_on_commit(group: str, event: dict[str, Any]) -> None:
    """What one transaction says twice is sent once."""
    if getattr(_commit, "sent", True):
        _commit.sent = []
    sent = _commit.sent

    def send_once() -> None:
        if (group, event) not in sent:
            sent.append((group, event))
            layer().post(group, event)

    transaction.on_commit(send_once)


async def send(group: str, event: dict[str, Any]) -> None:
    await layer().group_send(group, event)


def layer() -> LocalLayer:
    found = get_channel_layer()
    assert isinstance(found, LocalLayer)
    return found


def note_start(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. A page shows all that was committed before this time. Its socket asks for the rest."""

    def noting(request: HttpRequest) -> HttpResponse:
        request.META["fif.began_ms"] = int(1000 * time.time())
        return get_response(request)

    return noting
