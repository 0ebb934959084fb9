"""Shared parts: rendered once, as for a guest, and sent to every page that follows them."""

# ruff: noqa: F811

import re
from urllib.parse import urlencode

import pytest
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from core import live, parts
from core.layer import LocalLayer
from fifsite import feeds
from rooms import chat
from tests.game.test_socket import tabs  # noqa: F401
from tests.rooms.conftest import hall  # noqa: F401
from tests.rooms.sockets import client_of

committing = pytest.mark.django_db(transaction=True)


class Page:
    """What live.js does."""

    def __init__(self, tabs, path="/duel/", client=None):
        self.tabs, self.path, self.client, self.pieces = tabs, path, client, []

    async def load(self):
        self.html = (await sync_to_async((self.client or Client()).get)(self.path)).text
        self.marker = dict(re.findall(r'data-([\w-]+)="([^"]*)"', self.html.rpartition('id="live"')[2]))
        return self

    async def follow(self, topics=("lobby",), language=b"en"):
        query = urlencode({"page": self.path, "since": self.marker["since"]})
        self.socket = self.tabs.socket(self.client, f"/ws/live/?{query}", language=language)
        await self.socket.connect(20)
        self.missed = (await self.socket.receive_json_from(20))["missed"]
        seen = {"number": int(self.marker["number"]), "since": int(self.marker["shared-since"])}
        await self.socket.send_json_to({"type": "follow", "topics": topics, **seen})
        return self

    async def change(self):
        while (message := await self.socket.receive_json_from(20))["type"] != "parts":
            pass
        self.message, self.pieces = message, applied(self.pieces, message["pieces"])
        return "".join(self.pieces)


def applied(old, edits):
    return [piece for edit in edits for piece in ([edit] if isinstance(edit, str) else old[slice(*edit)])]


@pytest.fixture
def renderings(monkeypatch):
    pages, render = [], parts.render
    monkeypatch.setattr(parts, "render", lambda page: pages.append(page) or render(page))
    # Earlier tests have left the times of their own clocks.
    monkeypatch.setitem(channel_layers.backends, "default", LocalLayer())
    live.layer().hears_since = 0
    return pages


@given(st.lists(st.sampled_from("abcd")), st.lists(st.sampled_from("abcde")))
def test_edits_turn_the_old_pieces_into_the_new(old, new):
    assert applied(old, feeds.edits(old, new)) == new


@committing
async def test_a_change_is_rendered_once_for_all_pages_and_later_ones_send_only_what_is_new(
    tabs,
    hall,
    renderings,
):
    await sync_to_async(hall.bank.stay_up)(seconds=1)
    pages = [await (await Page(tabs).load()).follow() for _ in range(5)]
    assert (await pages[-1].socket.receive_nothing(0.3), renderings) == (True, [])

    first = await sync_to_async(hall.open)(creator=0)
    assert [str(first.pk) in await page.change() for page in pages] == [True] * 5
    assert renderings == ["/duel/"]

    second = await sync_to_async(hall.open)(creator=1)
    shown = await pages[0].change()
    assert (str(first.pk) in shown, str(second.pk) in shown) == (True, True)
    assert str(second.pk) in str(pages[0].message["pieces"])
    assert any(isinstance(each, list) for each in pages[0].message["pieces"])

    for page in pages:
        await page.socket.disconnect()
    assert parts.latest == {}


@committing
async def test_a_page_gets_what_changed_between_its_rendering_and_its_socket(tabs, hall, renderings):
    await sync_to_async(hall.bank.stay_up)(seconds=1)
    client = await sync_to_async(client_of)(hall.players[0])
    calm = await (await Page(tabs, client=client).load()).follow(topics=())
    early, late = await Page(tabs, client=client).load(), await Page(tabs).load()
    room = await sync_to_async(hall.open)(creator=0)
    for page in (early, late):
        assert str(room.pk) in await (await page.follow()).change()
    assert (calm.missed, early.missed, late.missed) == ([], ["me"], [])


@committing
async def test_nothing_of_a_private_room_or_of_the_follower_is_shared(tabs, hall):
    private = await sync_to_async(hall.open)(creator=0, is_private=True)
    own = await Page(tabs, client=await sync_to_async(client_of)(hall.players[0])).load()
    await own.follow()
    public = await sync_to_async(hall.open)(creator=1)
    shown = await own.change()
    assert (str(private.pk) in own.html, str(private.pk) in shown, str(public.pk) in shown) == (
        True,
        False,
        True,
    )
    assert "csrf" not in shown


@committing
async def test_a_follower_that_names_wrong_topics_does_not_keep_news_from_others(tabs, hall):
    await (await Page(tabs).load()).follow(topics=["silence"])
    honest = await (await Page(tabs).load()).follow()
    room = await sync_to_async(hall.open)(creator=0)
    assert str(room.pk) in await honest.change()


@committing
@pytest.mark.parametrize("path", ["/help/", "/admin/", "/nowhere/", "/duel/?" + "a" * 500])
async def test_only_a_page_with_shared_parts_can_be_followed(tabs, renderings, path):
    page = Page(tabs, path)
    page.marker = {"since": 0, "number": 0, "shared-since": 0}
    await page.follow()
    assert "no shared parts" in (await page.socket.receive_json_from(20))["message"]
    assert renderings == []


@pytest.mark.django_db
def test_a_player_with_blocks_gets_a_list_of_their_own(hall, monkeypatch):
    room = hall.open(creator=0)
    chat.block(player=hall.players[0], other=hall.players[1])
    monkeypatch.setitem(parts.latest, parts.key_of("/duel/"), parts.render("/duel/"))
    assert [str(room.pk) in client_of(hall.players[n]).get("/duel/").text for n in (1, 2)] == [False, True]


@committing
async def test_a_follower_whose_socket_fails_does_not_keep_news_from_others(tabs, hall):
    async def fail(text):
        raise ConnectionError

    broken = feeds.of("/duel/", {"lobby"})
    await broken.add("broken", feeds.Follower(fail, 0), {"lobby"}, 0)
    try:
        honest = await (await Page(tabs).load()).follow()
        for creator in (0, 1):
            room = await sync_to_async(hall.open)(creator=creator)
            while str(room.pk) not in await honest.change():
                pass
    finally:
        broken.remove("broken")


@committing
async def test_each_socket_gets_the_parts_in_its_own_language(tabs, hall, renderings):
    pages = [await (await Page(tabs).load()).follow(language=each) for each in (b"es", b"en", b"es-AR")]
    await sync_to_async(hall.open)(creator=0)
    assert ["closes in" in await page.change() for page in pages] == [False, True, False]
    for page in pages:
        await page.socket.disconnect()
