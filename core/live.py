"""Telling open pages that something has changed. Anyone may listen to a topic whose name they know."""

import json
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction


def topic_group(topic: str) -> str:
    return f"topic.{topic}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def publish(topic: str, **content: Any) -> None:
    """Once the transaction is committed."""
    send_on_commit(topic_group(topic), news(topic, **content))


def tell(player_id: int, **content: Any) -> None:
    """To the pages of this player alone, under the topic "me"."""
    send_on_commit(player_group(player_id), news("me", **content))


def news(topic: str, **content: Any) -> dict[str, str]:
    return {"type": "live.news", "text": json.dumps({"type": "news", "topic": topic, **content})}


def send_on_commit(group: str, event: dict[str, Any]) -> None:
    transaction.on_commit(partial(async_to_sync(send), group, event))


async def send(group: str, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send(group, event)
