"""A real site is killed in the middle of four staked games. The players' client is the released one."""

import asyncio
import json
import signal
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import httpx
import pytest

from tests.site import Site, wait_for
from tests.upgrade.conftest import RELEASE

ROOT = Path(__file__).parents[2]
STOPPED_S = 20
# The pause begins at the last heartbeat, which is up to a second before the kill.
SLACK_MS = 2500


@pytest.fixture
def crowd(program, monkeypatch):
    """benchmarks/crowd.py as it was released, when it followed that release's docs/protocol.md."""
    shown = subprocess.run(
        [program("git"), "show", f"{RELEASE}:benchmarks/crowd.py"], cwd=ROOT, capture_output=True
    )
    if shown.returncode:
        pytest.skip(f"needs the git history, with commit {RELEASE}")
    monkeypatch.setitem(sys.modules, "released_crowd", module := ModuleType("released_crowd"))
    exec(shown.stdout, vars(module))
    return module


async def sit(crowd, site, seat):
    """The player, and all the states until the game's time runs."""
    player, heard = crowd.Player(crowd.Seat(seat["session"], "", "", seat["seed"])), []
    player.socket = await crowd.open_socket(site.port, seat["path"], seat["session"])
    while not heard or (heard[-1].get("status") != "playing" and heard[-1].get("holder") is None):
        heard.append(await player.hear())
    return player, heard


def clock_ms(state):
    """A figure that falls as the game's time passes."""
    return state["remaining_ms"] if "remaining_ms" in state else -state["burnt_ms"]


async def play_through_a_stop(crowd, site, seats):
    players = [player for player, _ in await asyncio.gather(*(sit(crowd, site, seat) for seat in seats))]
    first, _, *table, lone, daily = players
    for player in (first, lone, daily):
        assert await player.move(player.best_move())
    for player in players:
        await player.socket.send('{"type": "sync"}')
    before = [await player.hear() for player in players]
    site.stop(signal.SIGKILL)
    await asyncio.sleep(STOPPED_S)
    await asyncio.to_thread(site.start)

    players, heard = zip(*await asyncio.gather(*(sit(crowd, site, seat) for seat in seats)), strict=True)
    for was, (paused, *_, now) in zip(before, heard, strict=True):
        assert paused["paused"]
        assert (now["turn"], now.get("holder")) == (was["turn"], was.get("holder"))
        assert abs(clock_ms(now) - clock_ms(was)) < SLACK_MS
    first, second, *table, lone, daily = players
    for player in (first, lone, daily):
        assert await player.move(player.best_move())
    for player in (second, lone, daily):
        assert await player.move({"type": "quit"})
    while not (await table[0].hear())["is_over"]:
        pass
    await asyncio.gather(*(player.socket.close() for player in players))


@pytest.mark.lengthy
def test_games_go_on_with_the_time_that_they_had_after_the_site_is_stopped_for_20_s(crowd, tmp_path):
    with Site(tmp_path) as site:
        environment = site.environment | {"DJANGO_SETTINGS_MODULE": "fifsite.settings"}
        command = [sys.executable, "-m", "tests.fifsite.staked_games"]
        seats = json.loads(subprocess.check_output(command, env=environment, cwd=ROOT))
        asyncio.run(asyncio.wait_for(play_through_a_stop(crowd, site, seats), 200))

        def record(seat):
            answer = httpx.get(f"{site.url}/games/{seat['game']}/record.json", trust_env=False)
            return answer.status_code == 200 and answer.json()

        records = {
            each["mode"]: each for each in (wait_for(lambda s=seat: record(s), "a record") for seat in seats)
        }
        outcomes = {mode: each["result"]["outcome"] for mode, each in records.items()}
        assert outcomes == {"duel": "finished", "potato": "won", "highscore": "lost", "daily": "counted"}
        assert records["duel"]["result"]["places"] == [1, 2]
        for mode, each in records.items():
            (path := tmp_path / f"{mode}.json").write_text(json.dumps(each))
            assert site.fif("verify", str(path)).returncode == 0
        audit = site.fif("audit")
        assert audit.returncode == 0, audit.stdout
    assert "Traceback" not in site.output
