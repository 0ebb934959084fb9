"""Live plays of the action game that costs most, on one web process. Each player begins again at once."""

import asyncio
import json
import re
import time
from functools import partial
from random import Random
from statistics import median
from typing import Any

from aiohttp import ClientSession

from benchmarks.browser import TOKEN
from benchmarks.cpu import cpu_s, p99
from benchmarks.crowd import open_socket, seat_crowd
from benchmarks.stage import run_clients, running_site
from engine.action.rules import CHUNK_MS, CHUNK_TICKS, ActionRules, roll
from engine.rules import Fold, Move, Skill
from fifsite.games import GAMES
from ops.verifying.modes import verifier_of
from tests.site import Site

ARRIVING_S = 10


def measure(players: int = 200, seconds: int = 120, servers: bool = False) -> dict[str, float]:
    verifiers = map(verifier_of, GAMES)
    games = {each.key: each.rules for each in verifiers if isinstance(each.rules, ActionRules)}
    costs_us = {key: _tick_us(rules) for key, rules in games.items()}
    key = max(costs_us, key=costs_us.__getitem__)
    with running_site(with_servers=servers) as site:
        crowd = Crowd(site, key, games[key])
        cpu_percent = run_clients(
            crowd.play([seat.session for seat in seat_crowd(site, players, size=0)], seconds)
        )
    return {
        **{f"{each}_tick_us": round(cost, 1) for each, cost in costs_us.items()},
        "players": players,
        "live_plays": round(len(crowd.answers_ms) * CHUNK_MS / 1000 / seconds),
        "plays_ended": crowd.ended,
        "cpu_percent": round(cpu_percent),
        "median_ms": round(median(crowd.answers_ms), 1),
        "p99_ms": p99(crowd.answers_ms),
        "refused": crowd.refused,
        "refused_inputs": crowd.refused_inputs,
    }


def _tick_us(rules: ActionRules[Any]) -> float:
    """What it costs to fold a hard bot's play of up to three minutes."""
    first = state = rules.begin(bytes(32), {}, [{}])
    moves: list[Move] = []
    while move := rules.bot_move(state, 0, Skill("hard", 350), Random(len(moves))):
        moves.append(move)
        state = rules.apply(state, move)
    began = time.process_time()
    Fold.of(rules, first, moves)
    return 1e6 * (time.process_time() - began) / int(state.world["tick"])


class Crowd:
    """Players who steer as the hard bot does, from no more than their sockets tell them."""

    def __init__(self, site: Site, key: str, rules: ActionRules[Any]) -> None:
        self.site, self.key, self.rules = site, key, rules
        self.answers_ms: list[float] = []
        self.ended = self.refused = self.refused_inputs = 0

    async def play(self, sessions: list[str], seconds: int) -> float:
        """Return the web process's share of a core, in percent, once all have arrived."""
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(self._visit(session, ARRIVING_S * number / len(sessions)))
                for number, session in enumerate(sessions)
            ]
            await asyncio.sleep(ARRIVING_S + 2)
            self.answers_ms.clear()
            before_s = cpu_s(self.site.process.pid)
            await asyncio.sleep(seconds)
            used_s = cpu_s(self.site.process.pid) - before_s
            for task in tasks:
                task.cancel()
        return 100 * used_s / seconds

    async def _visit(self, session: str, after_s: float) -> None:
        await asyncio.sleep(after_s)
        cookies = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}"}
        async with ClientSession(self.site.url, headers=cookies) as http:
            while True:
                async with http.post(f"/arcade/{self.key}/", data={"csrfmiddlewaretoken": TOKEN}) as page:
                    found = re.search('data-socket="([^"]+)"', await page.text())
                if found is None:
                    self.refused += 1
                    await asyncio.sleep(2)
                    continue
                await self._play_once(found[1], session)
                self.ended += 1
                async with http.get(page.url.path) as result:
                    result.raise_for_status()
                    await result.read()

    async def _play_once(self, path: str, session: str) -> None:
        chance, sent_at, offset_ms = Random(path), None, -float("inf")
        async with await open_socket(self.site.port, path, session) as socket:
            await socket.send(json.dumps({"type": "ready", "bytes": chance.randbytes(16).hex()}))
            while (state := json.loads(await socket.recv())).get("status") != "over":
                now_ms = 1000 * time.monotonic()
                self.refused_inputs += state["type"] == "refused"
                if state.get("status") != "playing":
                    sent_at, offset_ms = None, -float("inf")
                    continue
                if sent_at:
                    self.answers_ms.append(now_ms - sent_at)
                if state["is_paused"]:
                    await socket.send(json.dumps({"type": "resume", "turn": state["turn"]}))
                    continue
                offset_ms = max(offset_ms, state["at_ms"] - now_ms)
                chunk = {"type": "inputs", "turn": state["turn"], "controls": self._steer(state, chance)}
                due_ms = state["origin_ms"] + (state["turn"] + 1) * CHUNK_MS - offset_ms + 15
                await asyncio.sleep(due_ms / 1000 - time.monotonic())
                sent_at = 1000 * time.monotonic()
                await socket.send(json.dumps(chunk))

    def _steer(self, state: dict[str, Any], chance: Random) -> list[int]:
        world, controls = state["world"], []
        for _ in range(CHUNK_TICKS):
            controls.append(0 if world["ending"] else self.rules.steer(world, "hard", chance))
            if not world["ending"]:
                self.rules.tick(world, controls[-1], partial(roll, state["dice"][0], world["tick"]))
                world["tick"] += 1
        return controls
