"""Rooms and events that choose a pack."""

from uuid import uuid4

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from core.refusals import Refusal
from game.base import bank_of
from game.packs import publishing
from rooms import rematch
from rooms.models import Room
from tests.fairplay.test_verify import in_browser_code  # noqa: F401
from tests.free.conftest import park, verified  # noqa: F401
from tests.game.pictures.packs import published_pack
from tests.rooms.conftest import chainless_hall  # noqa: F401
from tests.rooms.test_pages import FORM as ROOM
from tests.tournaments.conftest import arena  # noqa: F401
from tests.tournaments.test_pages import FORM as EVENT
from tests.tournaments.test_repeating import pass_next_start
from tests.tournaments.test_terms import create, edit
from tournaments.models import Event


@pytest.fixture
def hall(chainless_hall):  # noqa: F811
    return chainless_hall


def dealt(room):
    return bank_of(Room.objects.get(pk=room.pk).game)["name"]


def rematch_of(hall, room):
    for player in hall.players[:2]:
        again = rematch.accept(room_id=room.pk, player=player, now=hall.clock.now)
    return again


def test_the_lobby_offers_a_pack_only_to_the_games_that_it_fits(hall, client):
    assertNotContains(client.get("/duel/"), 'name="pack"')
    published_pack()
    assertContains(client.get("/duel/"), 'name="pack"')
    for game in ("sprint", "merge"):
        assertNotContains(client.get(f"/duel/?game={game}"), 'name="pack"')


def test_a_staked_room_names_its_pack_before_anyone_joins(hall, client):
    pack, host = published_pack("<i>Birds"), Client()
    host.force_login(hall.players[0])
    form = ROOM | {"once": uuid4(), "pack": pack.bank.slug}
    assertContains(host.post("/duel/", form | {"game": "sprint"}), "not on offer", status_code=400)
    assertContains(host.post("/duel/", form | {"pack": "builtin"}), "not on offer", status_code=400)
    assert hall.tickets[0] == "5"
    address = host.post("/duel/", form).url
    assertContains(client.get(address), "Pictures: <b>&lt;i&gt;Birds</b>")
    assertContains(client.get("/duel/"), "&lt;i&gt;Birds · ")
    assert (dealt(Room.objects.get()), dealt(hall.open(1))) == (pack.bank.slug, "builtin")


def test_a_rematch_keeps_the_pack(hall):
    slug = published_pack().bank.slug
    assert dealt(rematch_of(hall, hall.finished_duel(pack=slug))) == slug


def test_a_waiting_room_its_record_and_its_replay_outlast_their_pack(hall, client, verified):  # noqa: F811
    pack = published_pack()
    room = hall.open(pack=pack.bank.slug)
    publishing.withdraw(pack, now=hall.clock.now)
    with pytest.raises(Refusal, match="not on offer"):
        hall.open(2, pack=pack.bank.slug)
    hall.join(room, 1)
    hall.ready(room, 0)
    hall.ready(room, 1)
    hall.bank.stay_up(seconds=5)
    first, second = hall.runs(room)
    hall.move(first, "find")
    hall.move(second, "quit")
    assert hall.wait(room) == "finished"
    bank = verified(room.game)["bank"]
    assert bank == {"name": pack.bank.slug, "edition": 1, "size": 8}
    replayed = client.get(f"/games/{room.pk}/replay.json").json()["pictures"]
    assert {each["title"] for each in replayed} == {f"photo{number}" for number in range(8)}
    again = rematch_of(hall, room)
    assert (dealt(again), again.pack) == ("builtin", "")


def test_only_the_host_chooses_a_pack_for_friends_and_their_rematch_keeps_it(park, verified):  # noqa: F811
    slug, small = published_pack(count=11).bank.slug, published_pack("Fish").bank.slug
    host, friend = Client(), Client()
    room = park.host(host, "pictures")
    park.join(friend, room)
    assertContains(park.press(friend, room, "pack", pack=slug), "Only the host")
    assertContains(park.press(host, room, "pack", pack=slug), "Pictures: <b>Birds</b>")
    park.press(host, room, "game", game="snatch")
    assertContains(park.press(host, room, "pack", pack=small), "not on offer")
    park.press(host, room, "start")
    park.win(*park.begin(room))
    assert verified(room.game)["bank"]["name"] == slug
    park.press(friend, room, "rematch")
    assert dealt(Room.objects.get(pk=room.pk).rematch) == slug


def test_friends_lose_their_pack_with_a_game_that_it_does_not_fit(park):  # noqa: F811
    host = Client()
    room = park.host(host, "pictures")
    park.press(host, room, "pack", pack=published_pack().bank.slug)
    assertNotContains(park.press(host, room, "game", game="sprint"), "Birds")
    assert dealt(room) == "builtin"


def test_an_event_keeps_its_pack_through_editing_and_repeating(arena, client):  # noqa: F811
    client.force_login(arena.player())
    assertNotContains(client.get("/tournaments/new/"), "packs")
    slug = published_pack().bank.slug
    assertNotContains(client.get("/tournaments/new/?game=merge"), 'name="pack"')
    unfit = client.post("/tournaments/new/", EVENT | {"once": uuid4(), "game": "merge", "pack": slug})
    assertContains(unfit, "not on offer", status_code=400)
    event = create(client, pack=slug)
    assertContains(client.get(f"{event.get_absolute_url()}edit/"), f'value="{slug}" selected')
    assertContains(edit(client, event, pack=slug, repeats="daily"), "Pictures: <b>Birds</b>")
    pass_next_start(arena)
    assert [each.pack for each in Event.objects.all()] == [slug, slug]


@pytest.mark.parametrize("is_withdrawn", [False, True])
def test_an_events_matches_use_its_pack_unless_it_is_withdrawn(arena, client, is_withdrawn):  # noqa: F811
    pack = published_pack()
    event = arena.create(pack=pack.bank.slug)
    for _ in range(2):
        arena.subscribe(event, arena.player())
    if is_withdrawn:
        publishing.withdraw(pack, now=arena.clock.now)
    assert ("Birds" in client.get(event.get_absolute_url()).text) != is_withdrawn
    arena.wait(60)
    assert list(map(dealt, arena.rooms)) == ["builtin" if is_withdrawn else pack.bank.slug]
