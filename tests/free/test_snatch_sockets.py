import asyncio
import json

import pytest
from django.test import Client

from engine.models import LoggedMove, Run
from engine.sockets.live import LiveLog
from game.twins import Drop
from tests.rooms.sockets import do, hear_until, with_sockets

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def holders(runs):
    """Each as in a process of its own: it hears of no other's move until it has lost a number."""
    return [LiveLog(Run.objects.select_related("game").get(pk=run.pk), run.seat, None) for run in runs]


def test_of_finds_in_the_same_millisecond_one_takes_the_deal(park):
    _, *runs = park.started(Client(), Client(), Client())

    async def scenario(connect):
        for turn in range(5):
            find = Drop(type="drop", turn=turn, **await do(park.twins, runs[0]))
            rivals = await do(holders, runs)
            answers = await asyncio.gather(*(each.play(find) for each in rivals), return_exceptions=True)
            assert sorted(getattr(each, "code", "taken") for each in answers) == ["out_of_turn"] * 2 + [
                "taken"
            ]

    with_sockets(park.clock, scenario)
    assert LoggedMove.objects.count() == 5


def test_a_find_still_counts_after_it_lost_its_number_to_a_wrong_drop(park):
    _, *runs = park.started(Client(), Client())
    twins, (clumsy, sharp) = park.twins(runs[0]), holders(runs)

    async def scenario(connect):
        await clumsy.play(Drop(type="drop", turn=0, **twins | {"top": (twins["top"] + 1) % 6}))
        await sharp.play(Drop(type="drop", turn=0, **twins))

    with_sockets(park.clock, scenario)
    assert sharp.log.state.scores == (0, 1)


def test_players_get_the_same_deal_and_a_spectator_or_a_quitter_gets_none(park):
    clients = Client(), Client(), Client()
    room, *runs = park.started(*clients)

    async def scenario(connect):
        *tabs, spectator = [await connect(each, f"/ws/snatch/{room.pk}/") for each in (*clients, None)]
        deals = [(await hear_until(tab, lambda state: "images" in state))["images"] for tab in tabs]
        assert deals[0] == deals[1] == deals[2]
        assert (await tabs[2].say({"type": "quit"}))["status"] == "over"
        await tabs[0].socket.send_to(json.dumps({"type": "drop", "turn": 0, **await do(park.twins, runs[0])}))
        assert "images" in await hear_until(tabs[1], lambda state: state.get("turn") == 1)
        for tab in (tabs[2], spectator):
            while (state := await tab.hear()).keys().isdisjoint({"images", "deal"}) and state["turn"] < 1:
                pass
            assert (state["scores"], state.keys() & {"images", "deal"}) == ([1, 0, 0], set())

    with_sockets(park.clock, scenario)
