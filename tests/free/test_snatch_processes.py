"""Two guests play Snatch, each through a web process of its own."""

import json
import time
from contextlib import ExitStack
from uuid import uuid4

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from game.rules import one_twin
from tests.guest import hear
from tests.site import Site, wait_for

pytestmark = pytest.mark.lengthy
DEALS = 9
WAITING = "select count(*) from pg_locks where relation = 'engine_loggedmove'::regclass and not granted"


class Friend:
    def __init__(self, site):
        self.site, self.http = site, httpx.Client(base_url=site.url, trust_env=False, timeout=30)
        self.http.get("/").raise_for_status()

    def press(self, path, **fields):
        answer = self.http.post(path, data=fields | {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]})
        assert not answer.is_error
        return answer.headers.get("Location")

    def connect(self, room):
        address = f"ws://127.0.0.1:{self.site.port}/ws/snatch/{room.split('/')[2]}/"
        cookie = {"Cookie": f"sessionid={self.http.cookies['sessionid']}"}
        return connect(address, additional_headers=cookie, proxy=None)


def scores_at(socket, turn):
    while (state := hear(socket)).get("turn", -1) < turn or "images" not in state:
        pass
    assert state["turn"] == turn
    return state["scores"]


def test_each_deal_has_one_winner_when_both_find_it_at_once(tmp_path, postgres_url, redis_url):
    shared = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "FIF_DATA_DIR": str(tmp_path / "data")}
    with ExitStack() as stack:
        sites = [stack.enter_context(Site(tmp_path / name, **shared)) for name in ("one", "two")]
        database = stack.enter_context(psycopg.connect(postgres_url, autocommit=True))
        database.execute("update engine_heartbeat set longest_gap_s = 600")
        host, friend = map(Friend, sites)
        room = host.press("/friendly/")
        friend.press(room, once=str(uuid4()), player_bytes="ab" * 16)
        host.press(f"{room}start/")
        sockets = [stack.enter_context(each.connect(room)) for each in (host, friend)]
        for socket in sockets:
            socket.send(json.dumps({"type": "ready", "bytes": "00" * 16}))
        assert [scores_at(socket, 0) for socket in sockets] == [[0, 0], [0, 0]]
        [(seed,)] = database.execute("select seed from engine_game").fetchall()

        for turn in range(DEALS):
            time.sleep(1)
            top, bottom = one_twin.twin_slots(bytes(seed), turn)
            find = json.dumps({"type": "drop", "turn": turn, "top": top, "bottom": bottom})
            # Neither process can store its find until both have judged theirs good.
            with database.transaction():
                database.execute("lock table engine_loggedmove in share mode")
                for socket in sockets:
                    socket.send(find)
                wait_for(lambda: database.execute(WAITING).fetchone() == (2,), "both finds")
            one, two = (scores_at(socket, turn + 1) for socket in sockets)
            assert one == two
            assert sum(one) == turn + 1
        assert database.execute("select count(*) from engine_loggedmove").fetchone() == (DEALS,)
    assert "Traceback" not in sites[0].output + sites[1].output
