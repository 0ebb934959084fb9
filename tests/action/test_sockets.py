"""Bad streams of inputs, in a play for a daily pot."""

import json
from uuid import uuid4

import pytest

from engine import contests, games
from engine.models import LoggedMove, Result, Run
from rounds import days, plays
from tests.action.counter import Counter
from tests.action.plays import ACTION_GAMES
from tests.clock import work
from tests.rooms.sockets import client_of, do, hear_until, with_sockets
from tests.tournaments.conftest import arena  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


def inputs(turn, control=1, **more):
    return {"type": "inputs", "turn": turn, "controls": [control] * 20, **more}


@pytest.fixture
def play(arena, monkeypatch):  # noqa: F811
    """Runs `scenario(tab, wait)` on a play that has just begun, and returns the score that counted."""
    key, player, clock = ACTION_GAMES[0].key, arena.player(), arena.clock
    monkeypatch.setattr(games.get(key), "rules", Counter())
    monkeypatch.setattr(games.get(key), "own_signs", lambda first, moves: [])
    number = days.current(key, now=clock.now).number
    entry = days.buy(game_key=key, number=number, player=player, tickets=1, once=uuid4(), now=clock.now)
    run, client = plays.begin(game_key=key, player=player, run_id=uuid4(), now=clock.now), client_of(player)

    async def wait(ms):
        await do(arena.stay_up, ms / 1000)

    def run_scenario(scenario):
        async def start(connect):
            tab = await connect(client, f"/ws/daily/{run.pk}/")
            await tab.hear()
            await wait((await tab.say({"type": "ready", "bytes": "00" * 16}))["starts_in_ms"])
            await hear_until(tab, lambda message: message["status"] == "playing")
            await scenario(tab, wait)

        with_sockets(clock, start)
        for seconds in (60, 5):
            arena.stay_up(seconds)
            work(clock)
        entry.refresh_from_db()
        assert entry.total == Result.objects.get().score
        return entry.total

    return run_scenario


async def refusal(tab, message):
    await tab.socket.send_to(json.dumps(message))
    refused = await hear_until(tab, lambda each: each["type"] == "refused")
    assert refused["message"]
    if refused["code"] != "malformed":
        await tab.hear()  # The state that follows.
    return refused["code"]


def test_a_lost_connection_keeps_the_score_so_far(play):
    async def scenario(tab, wait):
        for turn in range(3):
            await wait(500)
            assert (await tab.say(inputs(turn)))["score"] == 20 * (turn + 1)

    assert play(scenario) == 60
    assert Result.objects.get().ending == "idle"


def test_a_hurried_stream_earns_nothing(play):
    async def scenario(tab, wait):
        await wait(499)
        assert [await refusal(tab, inputs(turn)) for turn in range(3)] == ["early", *["out_of_turn"] * 2]

    assert play(scenario) == 0


def test_a_replayed_chunk_counts_once(play):
    async def scenario(tab, wait):
        await wait(2000)
        await tab.say(inputs(0))
        assert await refusal(tab, inputs(0)) == "out_of_turn"

    assert play(scenario) == 20


def test_a_slowed_stream_is_left_behind(play):
    async def scenario(tab, wait):
        await wait(6000)
        assert await refusal(tab, inputs(0)) == "out_of_turn"
        assert await refusal(tab, {"type": "pause", "turn": 1}) == "no_pause"

    assert play(scenario) == 0


def test_a_forged_chunk_earns_nothing(play):
    async def scenario(tab, wait):
        await wait(500)
        assert await refusal(tab, inputs(0, control=3)) == "unknown_move"
        for forged in (inputs(0, score=999), inputs(0, -1), inputs(0, 0.5), inputs(0, controls=[1] * 21)):
            assert await refusal(tab, forged) == "malformed"

    assert play(scenario) == 0


def test_an_endless_stream_is_cut_off(play):
    async def scenario(tab, wait):
        await wait(500)
        for turn in range(500):
            await tab.socket.send_to(json.dumps(inputs(turn)))
        heard = [await tab.hear()]
        while "closed" not in heard[-1]:
            heard.append(await tab.hear())
        assert (heard[-2]["code"], heard[-1]) == ("too_fast", {"closed": 4429})

    assert play(scenario) == 20
    assert LoggedMove.objects.filter(kind="inputs").count() == 1


def test_a_quit_before_the_start_gives_the_play_back(arena):  # noqa: F811
    key, player, clock = ACTION_GAMES[0].key, arena.player(), arena.clock
    number = days.current(key, now=clock.now).number
    entry = days.buy(game_key=key, number=number, player=player, tickets=1, once=uuid4(), now=clock.now)
    run, client = plays.begin(game_key=key, player=player, run_id=uuid4(), now=clock.now), client_of(player)

    async def scenario(connect):
        tab = await connect(client, f"/ws/daily/{run.pk}/")
        await tab.hear()
        assert (await tab.say({"type": "quit"}))["type"] == "state"

    with_sockets(clock, scenario)
    arena.stay_up(5)
    work(clock)
    entry.refresh_from_db()
    assert entry.plays_left == 10


def test_a_play_that_has_started_cannot_be_withdrawn(play, arena):  # noqa: F811
    def withdraw():
        run = Run.objects.get()
        contests.format_of(run.contest).withdraw(run.pk, now=arena.clock.now)

    async def scenario(tab, wait):
        await do(withdraw)
        await wait(500)
        await tab.say(inputs(0))

    assert play(scenario) == 20
