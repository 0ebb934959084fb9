import asyncio
import json
from dataclasses import dataclass
from functools import partial

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import OperationalError, connections, transaction
from django.test import Client
from django.utils import translation

from engine.models import LoggedMove, Record, Result, Run
from engine.runs import log
from engine.sockets import writer
from fifsite.asgi import application
from game import rules
from game.models import Bank, Edition, Picture
from game.pictures import editions, titles
from game.pictures.painting import VARIANTS
from game.pictures.variants import render_variant
from progress import inventory
from progress.models import Kit
from tests.clock import work
from tests.factories import PlayerFactory
from tests.game.playing import pairs, unpack

pytestmark = pytest.mark.django_db(transaction=True)
READY = {"type": "ready", "bytes": "ab" * 16}


@dataclass
class Tab:
    socket: WebsocketCommunicator
    client: Client
    run_id: str

    async def hear(self):
        message = await self.socket.receive_output(20)
        if message["type"] == "websocket.close":
            return {"closed": message["code"]}
        return unpack(message.get("text") or message["bytes"])

    async def say(self, message):
        await self.socket.send_to(message if isinstance(message, str) else json.dumps(message))
        return await self.hear()

    @sync_to_async
    def state(self):
        return log.read(Run.objects.get(pk=self.run_id)).state

    async def drop(self, turn, *, twins=True):
        return await self.say({"type": "drop", "turn": turn, **pairs(await self.state(), twins=twins)[0]})


class Tabs:
    def __init__(self, clock):
        self.clock = clock
        self.sockets = []

    def socket(self, client, path, origin="http://testserver", language=b"en"):
        cookie = f"sessionid={client.cookies['sessionid'].value}" if client else ""
        headers = [(b"cookie", cookie.encode()), (b"origin", origin.encode()), (b"host", b"testserver")]
        headers.append((b"accept-language", language))
        self.sockets.append(WebsocketCommunicator(application, path, headers))
        return self.sockets[-1]

    async def open(self, client, run_id):
        socket = self.socket(client, f"/ws/solo/{run_id}/")
        assert (await socket.connect(20))[0]
        return Tab(socket, client, run_id)

    async def waiting(self, client=None):
        client = client or Client()
        response = await sync_to_async(client.post)("/solo/")
        tab = await self.open(client, response.url.split("/")[2])
        assert await tab.hear() == {"type": "state", "status": "waiting", "starts_in_ms": None}
        return tab

    async def playing(self, client=None):
        tab = await self.waiting(client)
        waiting = await tab.say(READY)
        self.clock.move(milliseconds=waiting["starts_in_ms"])
        tab.first = await tab.hear()
        return tab

    async def again(self, tab):
        other = await self.open(tab.client, tab.run_id)
        other.first = await other.hear()
        return other


@pytest.fixture
async def tabs(clock):
    tabs = Tabs(clock)
    yield tabs
    for socket in tabs.sockets:
        if not socket.future.done():
            await socket.disconnect(timeout=20)
    writer.release_connection()
    await sync_to_async(connections.close_all)()


async def test_the_first_deal_follows_from_the_secret_and_the_browsers_bytes(tabs):
    tab = await tabs.playing()
    run = await Run.objects.select_related("game").aget()
    seed = rules.game_seed(bytes(run.game.secret), [b"\xab" * 16])
    assert bytes(run.game.seed) == seed
    assert tab.first["remaining_ms"] == 1000 * rules.clock_seconds(seed, 8, 0)
    edition = await Edition.objects.aget()
    top, bottom = rules.deal(seed, 8, 0, 0)
    for place, image in zip(top + bottom, tab.first["images"], strict=True):
        index = rules.bank_order(seed, 1900, edition.tiers)[place]
        picture = await Picture.objects.aget(pk=edition.picture_ids[index], key__startswith="openmoji:")
        assert image in [render_variant("builtin", picture.key, number) for number in range(VARIANTS)]
    assert len(set(tab.first["images"])) == 12
    assert tab.first["frame_bytes"] <= 60_000


async def test_a_second_ready_cannot_choose_another_seed(tabs):
    tab = await tabs.playing()
    assert (await tab.say({"type": "ready", "bytes": "00" * 16}))["images"] == tab.first["images"]


@pytest.mark.postgresql
async def test_a_find_is_timed_by_the_server_stored_and_answered_with_the_next_deal(tabs, clock):
    tab = await tabs.playing()
    clock.move(seconds=2)
    answer = await tab.drop(0)
    assert (answer["turn"], answer["level"], answer["score"], len(answer["images"])) == (1, 9, 8050_00, 12)
    assert answer["find"]["points"] == {"level": 8000_00, "speed": 50_00, "shuffles": 0, "total": 8050_00}
    assert await Picture.objects.filter(source_url=answer["find"]["credit"]["source_url"]).aexists()
    assert (await LoggedMove.objects.aget()).at_ms == 2000


async def test_a_find_is_credited_in_the_language_of_the_socket(tabs, clock, monkeypatch):
    monkeypatch.setattr(tabs, "socket", partial(tabs.socket, language=b"es"))
    tab = await tabs.playing()
    clock.move(seconds=2)
    credit = (await tab.drop(0))["find"]["credit"]
    picture = await Picture.objects.aget(source_url=credit["source_url"])
    with translation.override("es"):
        row = titles.translations()[picture.key]
    assert (credit["title"], credit["description"]) == (row["title"], row["category"])
    assert credit["author"] == picture.author


async def test_a_wrong_drop_locks_the_next_move_for_a_second(tabs, clock):
    tab = await tabs.playing()
    assert (await tab.drop(0, twins=False))["locked_ms"] == 1000
    assert (await tab.drop(1))["code"] == "locked"
    await tab.hear()
    clock.move(seconds=1)
    assert (await tab.drop(1))["level"] == 9


async def test_a_repeated_move_is_refused_and_the_state_sent_again(tabs, clock):
    tab = await tabs.playing()
    shuffled = await tab.say({"type": "shuffle", "turn": 0})
    clock.move(seconds=1)
    assert (await tab.say({"type": "shuffle", "turn": 0}))["code"] == "out_of_turn"
    assert (await tab.hear())["images"] == shuffled["images"]
    assert await LoggedMove.objects.acount() == 1


async def test_a_drop_meant_for_a_try_that_timed_out_does_not_land_on_the_next(tabs, clock):
    tab = await tabs.playing()
    clock.move(milliseconds=tab.first["remaining_ms"] + 300)
    assert (await tab.drop(0))["code"] == "out_of_turn"
    after = await tab.hear()
    assert (after["lives"], after["wrong_drops"], after["score"]) == (2, 0, 0)


async def test_no_move_counts_before_the_start(tabs):
    tab = await tabs.waiting()
    assert (await tab.say({"type": "shuffle", "turn": 0}))["code"] == "not_started"
    await tab.say(READY)
    assert (await tab.say({"type": "shuffle", "turn": 0}))["code"] == "not_started"


@pytest.mark.postgresql
async def test_quitting_records_one_result_and_ends_play(tabs):
    tab = await tabs.playing()
    await tab.drop(0)
    assert (await tab.say({"type": "quit"}))["status"] == "over"
    assert (await tab.say({"type": "shuffle", "turn": 2}))["code"] == "over"
    result = await Result.objects.aget()
    assert (result.ending, result.score, result.lives_left, result.finds) == ("quit", 8400_00, 3, 1)


async def test_a_clock_that_is_set_back_gives_no_time_back(tabs, clock):
    tab = await tabs.playing()
    clock.move(seconds=5)
    before = await tab.say({"type": "shuffle", "turn": 0})
    clock.move(seconds=-60)
    assert (await tab.drop(1, twins=False))["remaining_ms"] == before["remaining_ms"]


async def test_a_second_tab_sees_the_same_deal_and_each_tab_follows_the_other(tabs, clock):
    first = await tabs.playing()
    second = await tabs.again(first)
    assert second.first == first.first
    assert await second.drop(0) == await first.hear()
    assert await first.drop(1) == await second.hear()


@pytest.mark.postgresql
async def test_two_tabs_moving_at_once_make_one_move(tabs):
    first = await tabs.playing()
    second = await tabs.again(first)
    answers = await asyncio.gather(*(tab.say({"type": "shuffle", "turn": 0}) for tab in (first, second)))
    assert any(answer.get("shuffles") == 1 for answer in answers)
    assert await LoggedMove.objects.acount() == 1


@pytest.mark.postgresql
async def test_a_socket_that_missed_a_move_cannot_overwrite_it(tabs):
    tab = await tabs.playing()
    await LoggedMove.objects.acreate(run_id=tab.run_id, number=0, kind="shuffle", at_ms=0)
    assert (await tab.say({"type": "drop", "turn": 0, "top": 0, "bottom": 0}))["code"] == "out_of_turn"
    assert (await tab.hear())["shuffles"] == 1
    await LoggedMove.objects.acreate(run_id=tab.run_id, number=1, kind="shuffle", at_ms=250)
    assert (await tab.say({"type": "quit"}))["status"] == "over"


@pytest.mark.postgresql
async def test_a_socket_learns_that_the_step_closed_its_run(tabs, clock):
    tab = await tabs.playing()
    clock.move(minutes=10)
    await sync_to_async(work)(clock)
    assert (await tab.say({"type": "sync"}))["status"] == "over"
    assert await Result.objects.acount() == 1


@pytest.mark.postgresql
async def test_a_move_that_cannot_be_stored_is_not_acknowledged(tabs, monkeypatch):
    tab = await tabs.playing()

    def disk_full(rows):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(writer, "_insert", disk_full)
        assert (await tab.drop(0))["code"] == "failed"
    assert (await (await tabs.again(tab)).drop(0))["level"] == 9


async def test_malformed_messages_are_refused_and_change_nothing(tabs):
    tab = await tabs.playing()
    drop = {"type": "drop", "turn": 0, "top": 0, "bottom": 0}
    for message in [
        *(" ", "{", "null", "[]", '"drop"', "[" * 128 + "]" * 128, "[" * 256, '{"type": ["drop"]}'),
        *({"type": kind} for kind in ("close", "drop", "shuffle", "ready", "run.changed")),
        *(drop | {"top": value} for value in (6, -1, "1", 1.0, True, None, float("nan"), [0])),
        drop | {"turn": None},
        drop | {"at_ms": 1},
        {"type": "ready", "bytes": "zz" * 16},
    ]:
        refusal = await tab.say(message)
        assert (refusal["code"], bool(refusal["message"])) == ("malformed", True), message
    await tab.socket.send_to(bytes_data=b"\x00")
    assert (await tab.hear())["code"] == "malformed"
    assert await tab.say({"type": "sync"}) == tab.first


@pytest.mark.parametrize("message", ["x" * 257, "[" * 200_000])
async def test_an_oversized_message_closes_that_socket_and_no_other(tabs, message):
    tab, bystander = await tabs.playing(), await tabs.playing()
    assert (await tab.say(message))["code"] == "too_large"
    assert await tab.hear() == {"closed": 4413}
    assert (await bystander.drop(0))["level"] == 9


async def test_a_flood_closes_that_socket_and_no_other(tabs):
    tab, bystander = await tabs.playing(), await tabs.playing()
    for _ in range(500):
        await tab.socket.send_json_to({"type": "ping"})
    while (answer := await tab.hear())["type"] == "pong":
        pass
    assert answer["code"] == "too_fast"
    assert await tab.hear() == {"closed": 4429}
    assert (await bystander.drop(0))["level"] == 9


async def test_reconnecting_without_end_is_refused(tabs, monkeypatch):
    monkeypatch.setattr("engine.sockets.consumer.CONNECT_RATE", "2/minute")
    tab = await tabs.playing()
    assert (await tabs.again(tab)).first["status"] == "playing"
    assert (await tabs.again(tab)).first["code"] == "too_fast"


async def test_nobody_else_can_open_a_run(tabs):
    tab, stranger = await tabs.playing(), await tabs.playing()
    for client in (stranger.client, None):
        intruder = await tabs.open(client, tab.run_id)
        assert (await intruder.hear())["code"] == "not_found"
        assert await intruder.hear() == {"closed": 4404}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://testserver:81", "null"])
async def test_another_sites_page_cannot_connect(tabs, origin):
    tab = await tabs.waiting()
    assert not (await tabs.socket(tab.client, f"/ws/solo/{tab.run_id}/", origin).connect(20))[0]


async def test_an_unknown_address_is_refused(tabs):
    assert not (await tabs.socket(None, "/ws/nothing/").connect(20))[0]


async def test_logging_out_closes_that_sessions_socket_and_no_other(tabs):
    player, laptop, phone = await sync_to_async(PlayerFactory)(), Client(), Client()
    await laptop.aforce_login(player)
    await phone.aforce_login(player)
    on_laptop = await tabs.playing(laptop)
    on_phone = await tabs.open(phone, on_laptop.run_id)
    await on_phone.hear()
    await sync_to_async(laptop.post)("/accounts/logout/")
    assert (await on_laptop.hear())["code"] == "logged_out"
    assert await on_laptop.hear() == {"closed": 4401}
    assert (await on_phone.drop(0))["level"] == 9


async def test_hotlinked_photos_come_as_links_with_those_of_the_next_deals(tabs, clock):
    @sync_to_async
    def choose_photos():
        bank = Bank.objects.create(slug="unsplash", name="Unsplash", kind=Bank.Kind.UNSPLASH)
        photos = [bank.pictures.create(key=n, title=n, hotlink=f"https://photos.test/{n}") for n in range(20)]
        editions.publish(bank, photos, reason="")
        editions.choose(bank, now=clock.now)

    await choose_photos()
    tab = await tabs.playing()
    twin = pairs(await tab.state(), twins=True)[0]
    assert tab.first["links"][twin["top"]] == tab.first["links"][6 + twin["bottom"]]
    assert set((await tab.drop(0))["links"]) <= set(tab.first["coming"])


@sync_to_async
@transaction.atomic
def with_kit(**stock):
    client, player = Client(), PlayerFactory()
    client.force_login(player)
    inventory.give(player.pk, **stock)
    return client


async def test_power_ups_are_logged_moves_and_the_unused_ones_go_back(tabs, clock):
    tab = await tabs.playing(await with_kit(boosts=7, hints=2))
    assert (tab.first["boosts"], tab.first["hints"], tab.first["hint"]) == (5, 2, None)
    boosted = await tab.say({"type": "boost", "turn": 0})
    assert (boosted["remaining_ms"] - tab.first["remaining_ms"], boosted["boosts"]) == (10_000, 4)
    assert (await tab.say({"type": "boost", "turn": 1}))["code"] == "already_used"
    await tab.hear()
    assert (await tab.say({"type": "hint", "turn": 1}))["hint"] is True
    assert (await tab.drop(2))["hint"] is None
    await tab.say({"type": "quit"})
    assert await Kit.objects.values_list("boosts", "hints").aget() == (6, 1)
    assert not (await Result.objects.aget()).ranked
    (part,) = json.loads((await Record.objects.aget()).text)["players"]
    assert [move["kind"] for move in part["moves"]] == ["boost", "hint", "drop", "quit", "close"]


async def test_a_power_up_that_is_not_owned_is_refused_and_the_run_stays_ranked(tabs):
    tab = await tabs.playing(await with_kit(hints=1))
    assert (await tab.say({"type": "boost", "turn": 0}))["code"] == "no_power_up"
    assert (await tab.hear())["remaining_ms"] == tab.first["remaining_ms"]
    await tab.say({"type": "quit"})
    assert await Kit.objects.values_list("boosts", "hints").aget() == (0, 1)
    assert (await Result.objects.aget()).ranked
