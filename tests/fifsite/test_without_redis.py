import asyncio
import socket
import time
from unittest.mock import AsyncMock

import pytest
from django.core.cache import cache

from core import breaker, deadlines, live, rates
from core.shared_layer import SharedLayer
from engine.models import Game, Run
from fifsite.celery import app
from ops import tasks
from rooms.consumer import SharedConsumer
from tests.servers import running


@pytest.fixture
def dead_url(monkeypatch):
    """Of a port that is taken and refuses connections."""
    monkeypatch.setattr(breaker, "_rests_until", 0)
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield f"redis://127.0.0.1:{holder.getsockname()[1]}/0"


def test_rates_and_the_cache_go_on_in_the_process(dead_url, settings):
    settings.REDIS_URL = dead_url
    settings.CACHES = {"default": {"BACKEND": "core.shared_cache.SharedCache", "LOCATION": dead_url}}
    assert [rates.allow("2/minute", "try", "me") for _ in range(3)] == [True, True, False]
    assert [cache.add("lock", 1), cache.add("lock", 2), cache.get_or_set("lock", 3)] == [True, False, 1]


async def test_a_socket_that_joined_without_redis_hears_others_once_it_is_back(dead_url, program, tmp_path):
    ours, theirs = SharedLayer(dead_url), SharedLayer(dead_url)
    channel = await ours.new_channel()
    await ours.group_add("room", channel)
    await ours.group_send("room", {"type": "near"})
    assert await ours.receive(channel) == {"type": "near"}

    port = dead_url.rpartition(":")[2].removesuffix("/0")
    with running(
        [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""], cwd=tmp_path
    ):
        heard = asyncio.ensure_future(ours.receive(channel))
        async with asyncio.timeout(60):
            while not heard.done():
                await theirs.group_send("room", {"type": "far"})
                await asyncio.sleep(0.05)
        assert heard.result() == {"type": "far"}
        await asyncio.gather(ours.flush(), theirs.flush())


async def test_a_change_that_redis_did_not_take_reaches_other_processes_later(redis_url, monkeypatch):
    ours, theirs, since = SharedLayer(redis_url), SharedLayer(redis_url), time.time() + 1
    channel = await ours.new_channel()
    await ours.group_add("player.7", channel)
    monkeypatch.setattr(breaker, "REST_S", 1.1)
    monkeypatch.setattr(breaker, "_rests_until", time.monotonic() + 1)
    theirs.post("player.7", live.news("me", call={}))
    assert await asyncio.wait_for(ours.receive(channel), 60) == live.news("me")
    assert await ours.changed_since(["player.7", "player.8"], since) == {"player.7"}
    await ours.flush()


async def test_without_redis_a_potato_table_is_told_to_look_for_itself(dead_url):
    layer, run = SharedLayer(dead_url), Run(game=Game(game_key="potato"))
    channel = await layer.new_channel()
    await layer.group_add(run.group, channel)
    event = await asyncio.wait_for(layer.receive(channel), 60)
    await layer.flush()
    consumer = SharedConsumer()
    consumer.refresh = AsyncMock()
    await consumer.dispatch(event)
    consumer.refresh.assert_awaited_once()


@pytest.mark.django_db
def test_beat_sends_one_task_for_a_due_kind_until_a_worker_has_taken_it(clock, monkeypatch):
    scheduler, sent = tasks.Scheduler(app), []
    monkeypatch.setattr(breaker, "_rests_until", 0)
    monkeypatch.setattr(tasks.work, "apply_async", lambda arguments, **options: sent.append(*arguments))
    for _ in range(3):
        scheduler.tick()
    assert sent.count("progress.figures") == 1
    tasks.work("progress.figures")
    scheduler.tick()
    assert sent.count("progress.figures") == 1
    deadlines.wake("progress.figures", at=clock.now)
    scheduler.tick()
    assert sent.count("progress.figures") == 2
