import asyncio
from uuid import uuid4

import pytest
from channels.testing import HttpCommunicator
from django.urls import reverse

from ops import turns


class Pages:
    """Each answers once `go` is set."""

    def __init__(self):
        self.begun, self.go = [], asyncio.Event()

    async def __call__(self, scope, receive, send):
        self.begun.append(scope["path"])
        await self.go.wait()
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(turns, "TURN_S", 600)
    return Pages()


def ask(site, *paths, headers=()):
    return [
        asyncio.create_task(HttpCommunicator(site, "GET", path, headers=headers).get_response(20))
        for path in paths
    ]


async def statuses(asked):
    return [answer["status"] for answer in await asyncio.gather(*asked)]


async def test_pages_wait_for_their_turn_while_health_and_files_do_not(pages):
    asked = ask(turns.TakingTurns(pages), "/a", "/b", "/c", "/healthz", "/static/a.css")
    await asyncio.sleep(0.05)
    assert sorted(pages.begun) == ["/a", "/b", "/healthz", "/static/a.css"]
    pages.go.set()
    assert await statuses(asked) == [200] * 5


async def test_a_page_that_waits_for_something_else_gives_up_its_turn(pages, monkeypatch):
    monkeypatch.setattr(turns, "TURN_S", 0.01)
    asked = ask(turns.TakingTurns(pages), *"abcde")
    async with asyncio.timeout(20):
        while len(pages.begun) < 5:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    pages.go.set()
    assert await statuses(asked) == [200] * 5


async def test_a_request_that_gets_no_turn_is_refused_unseen_and_the_next_is_served(pages, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_S", 0.01)
    site = turns.TakingTurns(pages)
    *served, late = ask(site, "/a", "/b", "/late")
    refusal = await late
    assert (refusal["status"], b"Nothing was done or charged" in refusal["body"]) == (503, True)
    pages.go.set()
    assert await statuses(served) == [200, 200]
    assert await statuses(ask(site, "/c", "/d")) == [200, 200]
    assert "/late" not in pages.begun


async def test_a_rush_holds_up_neither_a_ready_nor_a_players_game_page(pages):
    site, room = turns.TakingTurns(pages), reverse("room", args=[uuid4()])
    own = [reverse(name, args=[uuid4()]) for name in ("room", "run", "room_ready", "potato_ready")]
    asked = ask(site, *[room] * 5) + ask(site, *own, headers=[(b"cookie", b"sessionid=1")])
    await asyncio.sleep(0.05)
    assert sorted(pages.begun) == sorted([room, room, *own])
    pages.go.set()
    assert await statuses(asked) == [200] * 9
