import asyncio
import json

import pytest
from asgiref.sync import sync_to_async
from django.db import connections
from django.test import Client

from engine.outages import heartbeat
from engine.sockets import writer
from tests.arcade.moves import drop
from tests.game.test_socket import Tab, Tabs
from tests.rooms.sockets import client_of, do, with_sockets

pytestmark = pytest.mark.django_db(transaction=True)

PUBLIC = {"type", "turn", "is_paused", "is_over", "winner", "out", "passes", "level", "twin_chance", "found"}
TIMES = {"lands_in_ms": 0, "burnt_ms": 0, "limit_ms": 30_000}


def test_only_the_holder_sees_pictures_nobody_the_fuse_and_everyone_the_pass(arcade):
    table = arcade.lit_table((2, 2), is_private=True, is_ordered=False)
    arcade.burn(table)
    arcade.wait(1)
    terms, state = arcade.state(table)
    seat, move, clients = terms.owners[state.holder], drop(terms, state, 0), [Client(), Client(), None]
    clients[0].force_login(arcade.players[seat])
    clients[1].force_login(arcade.players[1 - seat])
    good = {"type": "drop", "turn": 1, "top": move.top, "bottom": move.bottom, "to": move.to}

    async def play():
        tabs = [Tab(Tabs(arcade.clock).socket(each, f"/ws/potato/{table.pk}/"), each, "") for each in clients]
        for tab in tabs:
            await tab.socket.connect(20)
        holder, rival, spectator = tabs
        dealt, *watched = [await tab.hear() for tab in tabs]
        assert len(set(dealt["images"])) == 12
        assert dealt.keys() - watched[0].keys() == {
            "deal",
            "locked_ms",
            "next_shuffle_ms",
            "sizes",
            "images",
            "frame_bytes",
        }
        for seen in watched:
            assert {name: seen[name] for name in seen.keys() - PUBLIC} == TIMES | {"holder": state.holder}

        for tab, message, code in [
            (spectator, good, "no_potato"),
            (rival, good, "no_potato"),
            (holder, good | {"to": state.out[0]}, "hand_is_out"),
            (holder, good | {"to": 10**30}, "no_such_hand"),
            (holder, good | {"turn": 0}, "out_of_turn"),
        ]:
            assert (await tab.say(message))["code"] == code
            assert (await tab.hear())["turn"] == 1
        for bad in (
            " ",
            "[" * 200,
            '{"type": "drop", "turn": 1}',
            '{"type": "pause"}',
            json.dumps(good | {"to": True}),
        ):
            assert (await holder.say(bad))["code"] == "malformed"

        after = [await holder.say(good), await rival.hear(), await spectator.hear()]
        assert [(each["holder"], "sizes" in each) for each in after] == [(move.to, n == 1) for n in range(3)]
        assert (await spectator.say("x" * 300))["code"] == "too_large"
        for tab in tabs:
            await tab.socket.disconnect()
        writer.release_connection()
        await sync_to_async(connections.close_all)()

    asyncio.run(play())
    assert arcade.tickets == ["6", "6", "10"]


def test_a_short_outage_hides_the_deal_refuses_passes_and_burns_none_of_the_fuse(arcade):
    table = arcade.lit_table()
    arcade.wait(3)
    terms, state = arcade.state(table)
    client, move = client_of(arcade.players[terms.owners[state.holder]]), drop(terms, state, 0)
    slots = {"top": move.top, "bottom": move.bottom, "to": move.to} if move.kind == "drop" else {}
    message = {"type": move.kind, "turn": 0, **slots}

    async def scenario(connect):
        holder = await connect(client, f"/ws/potato/{table.pk}/")
        before = await holder.hear()
        arcade.clock.move(seconds=60)
        await do(heartbeat.beat_now)
        paused = await holder.hear()
        assert (paused["paused"], paused["lands_in_ms"], paused["holder"]) == (True, 15_000, None)
        assert "sizes" not in paused
        assert (await holder.say(message))["code"] == "not_started"
        assert await holder.hear() == paused
        await do(arcade.wait, 15)
        after = await holder.say({"type": "sync"})
        assert (after, after["burnt_ms"]) == (before, 3000)
        assert (await holder.say(message))["turn"] == 1

    with_sockets(arcade.clock, scenario)
    assert [each.at_ms for each in arcade.moves(table)] == [8000]
