"""One trial: start the stack, play, kill and restart, roll the web processes, and judge."""

import asyncio
import sys
import time
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from functools import partial
from random import Random
from typing import Any

from django.db.models import F
from django.utils import timezone

from chaos import judging, tour
from chaos.players import PATIENCE_S, Players, in_thread
from chaos.probes import NotRecovered, Probes, until
from chaos.stack import WEBS, Stack
from core import deadlines
from engine.fairplay import flagging
from engine.fairplay.models import Hold
from engine.models import Heartbeat, Outage
from ops.audit import run_audit
from wallet.binding import site_deployment

KINDS = ("web", "worker", "beat", "redis", "postgres", "node")
EVERY_MODE_AFTER = 50


class Trial:
    def __init__(self, stack: Stack, options: Namespace) -> None:
        self.stack, self.options, self.chance = stack, options, Random(options.seed)
        ports = [stack.ports[name] for name in WEBS]
        self.probes, self.players = Probes(ports), Players(ports, options.seed, duration_s=30)
        self.tour = tour.Tour(ports, options.seed)
        self.gap = timedelta(seconds=options.gap)
        self.faults: list[judging.Fault] = []
        self.began_at = time.monotonic()
        self.longest_queue = 0
        self.breaches: list[str] = []

    async def run(self) -> dict[str, Any]:
        try:
            async with asyncio.TaskGroup() as group:
                watch = group.create_task(self._watch())
                await self._start()
                await self._play_through_faults()
                watch.cancel()
        except* NotRecovered as failed:
            self.breaches += _messages(failed)
        if self.breaches:
            return {"kills": len(self.faults), "breaches": self.breaches}
        with suppress(NotRecovered):
            await until("the games to end", lambda: in_thread(self._is_all_over), within_s=60)
        return await in_thread(self._report)

    async def _watch(self) -> None:
        while not (stopped := self.stack.exited()):
            self.longest_queue = max(self.longest_queue, await asyncio.to_thread(self.probes.queue_length))
            await asyncio.sleep(0.5)
        raise NotRecovered(f"{', '.join(stopped)} stopped by itself.")

    async def _start(self) -> None:
        for name in ("postgres", "redis"):
            self.stack.start(name)
        await until("PostgreSQL", partial(in_thread, self.stack.database_answers))
        for name in WEBS:
            self.stack.start(name)
        await until("the site to start", self.probes.are_ready, within_s=600)
        await Heartbeat.objects.aupdate_or_create(id=1, defaults={"longest_gap_s": self.options.gap})
        for name in ("worker", "beat"):
            self.stack.start(name)

    async def _play_through_faults(self) -> None:
        async with asyncio.TaskGroup() as tables:
            for number, seats in enumerate(self.options.tables):
                tables.create_task(self.players.keep_playing(number, seats=seats))
            for _ in range(self.options.tours):
                tables.create_task(self.tour.keep_playing())
            tables.create_task(self.players.keep_hosting())
            await self.probes.recovered()
            for number in range(self.options.kills):
                await self._kill(KINDS[number % len(KINDS)], is_long=number // len(KINDS) % 3 == 0)
                if time.monotonic() - self.began_at > 60 * self.options.minutes:
                    break
            for name in WEBS:
                await self._roll(name)
            self.players.is_closing = self.tour.is_closing = True
            await until("the players to leave", self._have_left)

    async def _kill(self, kind: str, *, is_long: bool) -> None:
        victim = self.chance.choice(WEBS) if kind == "web" else kind
        down_s = self.chance.uniform(0.2, 1.5)
        # Past the gap, to see that the database's absence is an outage, and that Redis's locks nobody out.
        if is_long and kind in ("postgres", "redis"):
            down_s += self.options.gap + (PATIENCE_S if kind == "redis" else 1)
        elif is_long and kind != "node" and self.options.kills > len(KINDS):
            down_s += self.options.gap
        await until("a game to be under way", self._are_playing)
        await asyncio.sleep(self.chance.uniform(0, 1))
        self.stack.kill(victim)
        killed_at = timezone.now()
        if kind != "node":  # A web process restarts it.
            await asyncio.sleep(down_s)
            self.stack.start(victim)
        restarted_at = timezone.now()
        await self.probes.recovered()
        self.faults.append(fault := judging.Fault(victim, killed_at, restarted_at, timezone.now()))
        down_s = (restarted_at - killed_at).total_seconds()
        say(
            f"{len(self.faults):3} {victim:9} down {down_s:4.1f} s, at work {_recovery_s(fault):4.1f} s later"
        )

    async def _roll(self, name: str) -> None:
        async def is_draining() -> bool:
            return await self.probes.health(self.stack.ports[name]) == "draining"

        await until("a game to be under way", self._are_playing)
        process = self.stack.processes.pop(name)
        try:
            process.terminate()
            await until(f"{name} to drain", is_draining, within_s=10)
            await until(f"{name} to end well", lambda: asyncio.to_thread(lambda: process.poll() == 0), 30)
        finally:
            process.kill()
        self.stack.start(name)
        await self.probes.recovered()
        say(f"    {name:9} restarted gently")

    async def _are_playing(self) -> bool:
        lately = timezone.now() - timedelta(seconds=1)
        return any(each.acknowledged and each.dealt_at[-1] > lately for each in self.players.notes)

    async def _have_left(self) -> bool:
        return all(each.over_at for each in self.players.notes) and all(
            each.is_over for each in self.tour.sittings
        )

    def _is_all_over(self) -> bool:
        # Fair play sees that these players are scripts. Their wins must be paid too, for the audit's sake.
        held = Hold.objects.filter(status=Hold.Status.HELD)
        held.update(is_strong=False, due_at=F("opened_at"))
        for hold in held:
            deadlines.wake(flagging.HOLD, hold.pk, at=timezone.now())
        return not self._hanging() and not held.exists()

    def _hanging(self) -> list[str]:
        return judging.hanging(self.players.notes, timezone.now())

    def _report(self) -> dict[str, Any]:
        notes, games = self.players.notes, list(judging.staked_games())
        longest_wait = judging.longest_wait(notes)
        breaches = [
            *judging.lost_moves(notes),
            *tour.lost_moves(self.tour.sittings),
            *self._hanging(),
            *judging.unfair_outcomes(self.faults, self.gap),
            *(breach for check in run_audit(site_deployment()) for breach in check.breaches),
        ]
        if longest_wait > self.gap + timedelta(seconds=PATIENCE_S):
            breaches.append(f"A player was locked out for {longest_wait} of a game that counted.")
        counted, toured = judging.ended_by_mode(), self.tour.acknowledged_by_game()
        if len(self.faults) >= EVERY_MODE_AFTER:
            breaches += [f"No game of {mode} was played to its end." for mode in counted if not counted[mode]]
            breaches += [
                f"Nobody moved in {key}." for key in toured if self.options.tours and not toured[key]
            ]
        slowest: dict[str, float] = {}
        for fault in self.faults:
            kind = fault.victim.rstrip("12")
            slowest[kind] = max(slowest.get(kind, 0), _recovery_s(fault))
        return {
            "seed": self.options.seed,
            "gap_s": self.options.gap,
            "kills": dict(Counter(fault.victim.rstrip("12") for fault in self.faults)),
            "slowest_recovery_s": slowest,
            "acknowledged_moves": sum(len(each.acknowledged) for each in notes),
            "moves_by_game": toured,
            "counted": counted,
            "games": len(games),
            "paused_games": sum(bool(each.game.pauses) for each in games),
            "void_games": sum(game.is_void for game in games),
            "outages": Outage.objects.filter(ended_at__gt=self.faults[0].killed_at).count(),
            "longest_wait_s": round(longest_wait.total_seconds(), 1),
            "longest_queue": self.longest_queue,
            "breaches": breaches,
        }


def _messages(error: BaseException) -> list[str]:
    if isinstance(error, BaseExceptionGroup):
        return [message for each in error.exceptions for message in _messages(each)]
    return [str(error)]


def _recovery_s(fault: judging.Fault) -> float:
    return round((fault.recovered_at - fault.restarted_at).total_seconds(), 1)


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
