import asyncio
import json

import pytest
from asgiref.sync import sync_to_async
from channels.db import DatabaseSyncToAsync
from channels.layers import get_channel_layer
from django.test import Client

from core import live
from tests.factories import PlayerFactory
from tests.game.test_socket import tabs  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@sync_to_async
def logged_in():
    client, player = Client(), PlayerFactory()
    client.force_login(player)
    return client, player


async def listening(tabs, client, query=""):  # noqa: F811
    socket = tabs.socket(client, f"/ws/live/{query}")
    assert (await socket.connect(20))[0]
    assert await socket.receive_json_from(20) == {"type": "listening"}
    return socket


async def test_news_from_a_timers_thread_reaches_its_topic_or_its_player_and_nobody_else(tabs):  # noqa: F811
    client, player = await logged_in()
    own = await listening(tabs, client)
    guest = await listening(tabs, None, f"?topic=lobby&topic=me&topic=player.{player.pk}")

    def timer():
        live.tell(player.pk)
        live.publish("lobby")

    await DatabaseSyncToAsync(timer, thread_sensitive=False)()
    assert [(await socket.receive_json_from(20))["topic"] for socket in (own, guest)] == ["me", "lobby"]
    assert [await socket.receive_nothing() for socket in (own, guest)] == [True, True]


async def test_a_logout_a_flood_or_too_many_topics_close_that_socket_and_no_other(tabs):  # noqa: F811
    client, _ = await logged_in()
    leaving, flooding, calm = [await listening(tabs, each) for each in (client, None, None)]
    greedy = tabs.socket(None, "/ws/live/?" + "topic=a&" * 9)
    await greedy.connect(20)
    await sync_to_async(client.post)("/accounts/logout/")
    for _ in range(60):
        await flooding.send_json_to({"type": "ping"})

    for socket, code in ((leaving, 4401), (flooding, 4429), (greedy, 4404)):
        while (message := await socket.receive_output(20))["type"] != "websocket.close":
            assert json.loads(message["text"])["type"] in ("pong", "refused")
        assert message["code"] == code
    await calm.send_json_to({"type": "ping"})
    assert await calm.receive_json_from(20) == {"type": "pong"}


async def test_a_crowd_hears_all_news_in_order_and_leaves_no_queue_behind(tabs):  # noqa: F811
    layer = get_channel_layer()
    before = set(layer.channels)
    crowd = [await listening(tabs, None, "?topic=final") for _ in range(40)]
    for number in range(4):
        await live.send(live.topic_group("final"), live.news("final", number=number))
    for socket in crowd:
        assert [(await socket.receive_json_from(20))["number"] for _ in range(3)] == [0, 1, 2]
        await socket.disconnect()
    await asyncio.sleep(0)
    assert set(layer.channels) <= before
