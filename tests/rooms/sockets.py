"""Real sockets for a test that is otherwise synchronous."""

import asyncio
from functools import partial

from asgiref.sync import sync_to_async
from django.db import connections
from django.test import Client

from engine.sockets import writer
from tests.game.test_socket import Tab, Tabs


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


async def do(function, *arguments, **options):
    return await sync_to_async(partial(function, *arguments, **options))()


def with_sockets(clock, scenario):
    """Runs `scenario(connect)`. `await connect(client, path)` gives a Tab."""
    tabs = Tabs(clock)

    async def connect(client, path):
        socket = tabs.socket(client, path)
        assert (await socket.connect(20))[0]
        return Tab(socket, client, "")

    async def run():
        try:
            await scenario(connect)
        finally:
            for socket in tabs.sockets:
                if not socket.future.done():
                    await socket.disconnect(timeout=20)
            writer.release_connection()
            await do(connections.close_all)

    asyncio.run(run())


async def hear_until(tab, wanted):
    for _ in range(30):
        if wanted(message := await tab.hear()):
            return message
    raise AssertionError("The message never came.")
