import asyncio
import threading
from uuid import uuid4

import pytest
from channels.testing import HttpCommunicator
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import get_language

from engine import capacity
from ops import pages, turns
from ops.health import Health
from ops.static import StaticFiles

SESSION = (b"cookie", b"sessionid=1")


class HeldPages(pages.Pages):
    """Each answers once `go` is set."""

    def __init__(self):
        super().__init__()
        self.begun, self.go = [], threading.Event()

    def get_response(self, request):
        self.begun.append(request.path)
        assert self.go.wait(20)
        return HttpResponse()

    async def have_begun(self, count):
        async with asyncio.timeout(20):
            while len(self.begun) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        return sorted(self.begun)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(turns, "TURN_S", 600)
    monkeypatch.setattr(turns, "DELAY_S", 600)
    site = HeldPages()
    yield site
    site.go.set()


def ask(site, *paths, method="GET", headers=()):
    return [
        asyncio.create_task(HttpCommunicator(site, method, path, headers=headers).get_response(20))
        for path in paths
    ]


async def statuses(asked):
    return [answer["status"] for answer in await asyncio.gather(*asked)]


async def test_pages_wait_for_their_turn_while_health_and_files_do_not(site):
    whole = Health(StaticFiles(site))
    asked = ask(whole, "/a", "/b", "/c")
    assert await statuses(ask(whole, "/livez", "/static/fifsite/logo.svg")) == [200, 200]
    assert await site.have_begun(1) == ["/a"]
    site.go.set()
    assert await statuses(asked) == [200] * 3


async def test_a_page_that_waits_for_something_else_gives_up_its_turn_until_the_threads_run_out(
    site, monkeypatch
):
    monkeypatch.setattr(turns, "TURN_S", 0.001)
    asked = ask(site, *"abcdefghijkl")
    assert len(await site.have_begun(8)) == 8
    site.go.set()
    assert await statuses(asked) == [200] * 12


@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/accounts/signup/"), ("GET", "/wallet/"), ("GET", "/pictures/1.webp")]
)
async def test_a_crowd_of_slow_views_leaves_threads_for_other_pages(site, monkeypatch, method, path):
    monkeypatch.setattr(turns, "TURN_S", 0.001)
    asked = ask(site, *[path] * 20, method=method) + ask(site, *"abcdefgh")
    assert [each for each in await site.have_begun(10) if each != path] == list("abcdefgh")
    site.go.set()
    assert await statuses(asked) == [200] * 28


async def test_a_request_that_gets_no_turn_is_refused_unseen_and_the_next_is_served(site, monkeypatch):
    served = ask(site, "/a", "/b")
    await site.have_begun(1)
    monkeypatch.setattr(turns, "MAX_WAIT_S", 0.01)
    refusal = await ask(site, "/refresh", headers=[(b"x-live", b"1")])[0]
    assert (refusal["status"], b"Nothing was done or charged" in refusal["body"]) == (503, True)
    assert (b"Retry-After", b"10") in refusal["headers"]
    monkeypatch.setattr(turns, "MAX_WAIT_S", 20)
    site.go.set()
    assert await statuses(served + ask(site, "/c")) == [200] * 3
    assert site.begun == ["/a", "/b", "/c"]


async def test_a_page_overtakes_a_crowd_of_header_refreshes_and_all_are_served(site, monkeypatch):
    header = reverse("own_parts")
    asked = ask(site, *[header] * 30, headers=[SESSION])
    await site.have_begun(1)
    asked += ask(site, "/page", headers=[SESSION])
    await site.have_begun(1)
    monkeypatch.setattr(turns, "MAX_WAIT_S", 0.01)
    assert await statuses(ask(site, header, headers=[SESSION])) == [503]
    monkeypatch.setattr(turns, "MAX_WAIT_S", 20)
    site.go.set()
    assert await statuses(asked) == [200] * 31
    assert site.begun.index("/page") == turns.HEADERS_IN_QUEUE


async def test_a_request_whose_browser_has_given_up_is_not_served(site):
    asked = ask(site, "/a")
    await site.have_begun(1)
    impatient = HttpCommunicator(site, "GET", "/gone")
    await impatient.send_input({"type": "http.request"})
    await impatient.send_input({"type": "http.disconnect"})
    await site.have_begun(1)
    site.go.set()
    assert await statuses(asked + ask(site, "/b")) == [200, 200]
    assert site.begun == ["/a", "/b"]


@pytest.mark.parametrize(
    ("page", "ready"), [("room", "room_ready"), ("run", "room_ready"), ("potato_table", "potato_ready")]
)
async def test_a_rush_holds_up_neither_a_ready_nor_a_players_game_page(site, page, ready):
    room, own = reverse("room", args=[uuid4()]), [reverse(name, args=[uuid4()]) for name in (page, ready)]
    asked = ask(site, *[room] * 5) + ask(site, *[room] * 5, headers=[SESSION, (b"x-live", b"1")])
    asked += ask(site, *own, headers=[SESSION])
    assert await site.have_begun(4) == sorted([room, room, *own])
    site.go.set()
    assert await statuses(asked) == [200] * 12


async def test_a_flood_of_readers_is_no_wait_of_players(site):
    asked = ask(site, *["/flood"] * 20) + ask(site, "/own", headers=[SESSION])
    assert await site.have_begun(2) == ["/flood", "/own"]
    assert site.lanes.longest_wait_s() == 0
    site.go.set()
    assert await statuses(asked) == [200] * 21


async def test_while_the_process_is_strained_readers_give_way_and_players_do_not(site, monkeypatch):
    monkeypatch.setattr(turns, "REST_FACTOR", 10**6)
    monkeypatch.setattr(capacity, "load", capacity.Load())
    for _ in range(4):
        capacity.load.note(0.25, is_late=True)
    monkeypatch.setattr(turns, "MAX_WAIT_S", 0.05)
    site.go.set()
    assert [(await ask(site, "/read")[0])["status"] for _ in range(2)] == [200, 503]
    assert [(await ask(site, "/own", headers=[SESSION])[0])["status"] for _ in range(2)] == [200, 200]


class CountedPages(pages.Pages):
    """The first request holds the lane until `go` is set, and then the real pages answer."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.begun, self.go, self.rendered = threading.Event(), threading.Event(), 0
        monkeypatch.setattr(turns, "TURN_S", 600)
        monkeypatch.setattr("rooms.lobby.render", self.render)

    def render(self, request, *args, **kwargs):
        self.begun.set()
        assert self.go.wait(20)
        self.rendered += 1
        response = HttpResponse(f"{self.rendered} in {get_language()}")
        if "form" in request.GET:
            get_token(request)
        return response

    async def bodies(self, *requests):
        """All but the first arrive while that one is being rendered."""
        self.go.clear()
        asked = []
        for path, headers in requests:
            asked += ask(self, path, headers=[(b"host", b"localhost"), *headers])
            assert await asyncio.to_thread(self.begun.wait, 20)
            await asyncio.sleep(0.05)
        self.go.set()
        return [answer["body"].decode() for answer in await asyncio.gather(*asked)]


@pytest.mark.django_db(transaction=True)
async def test_readers_who_wait_for_the_same_page_share_one_that_began_after_they_came(monkeypatch):
    site = CountedPages(monkeypatch)
    english, spanish = ("/duel/", []), ("/duel/", [(b"accept-language", b"es")])
    assert await site.bodies(english, english, spanish, english, spanish) == [
        *("1 in en", "2 in en", "3 in es"),
        *("2 in en", "3 in es"),
    ]
    assert await site.bodies(english) == ["4 in en"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("own", [("/duel/", [SESSION]), ("/duel/?form", [])])
async def test_a_page_with_a_session_or_a_forms_token_is_not_shared(monkeypatch, own):
    assert await CountedPages(monkeypatch).bodies(own, own, own) == ["1 in en", "2 in en", "3 in en"]
