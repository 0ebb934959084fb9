"""A process that falls behind refuses new games."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import hashers
from django.utils import timezone

from core.refusals import Refusal
from engine import capacity
from engine.stakes import engagements
from ops import load as measuring
from ops import worker
from players import delays
from players.hashers import AT_ONCE, LimitedHasher
from tests.factories import PlayerFactory


@pytest.fixture
def load(monkeypatch):
    monkeypatch.setattr(capacity, "load", capacity.Load())
    return capacity.load


def spend(load, seconds, *, is_late):
    for _ in range(seconds * 4):
        load.note(0.25, is_late=is_late)


def test_a_slow_moment_or_one_long_stall_refuses_nobody(load):
    for _ in range(5):
        spend(load, 2, is_late=True)
        load.note(30, is_late=True)
        assert all(load.admit() for _ in range(1000))
        spend(load, 5, is_late=False)


def test_after_falling_behind_players_are_let_in_slowly(load):
    spend(load, 60, is_late=True)
    spend(load, 2, is_late=False)
    assert not load.admit()
    spend(load, 3, is_late=False)
    assert 0 < sum(load.admit() for _ in range(1000)) < 10
    spend(load, 130, is_late=False)
    assert all(load.admit() for _ in range(1000))


def admitted_each_second(load, seconds, *, asking, is_late):
    counts = []
    for _ in range(seconds):
        spend(load, 1, is_late=is_late)
        counts.append(sum(load.admit() for _ in range(asking)))
    return counts


def test_a_process_that_has_just_fallen_behind_lets_in_a_steady_few_and_fewer_if_that_lasts(load):
    admitted_each_second(load, 60, asking=3, is_late=False)
    admitted_each_second(load, 3, asking=3, is_late=True)
    assert set(admitted_each_second(load, 8, asking=100, is_late=True)) <= {1, 2, 3}
    admitted_each_second(load, 120, asking=100, is_late=True)
    assert sum(admitted_each_second(load, 30, asking=100, is_late=True)) <= 1


def test_a_process_is_busy_while_it_uses_most_of_a_core(load):
    for share, is_busy in [(0.3, False), (0.8, True), (0.3, False)]:
        for _ in range(100):
            load.note(0.1, is_late=False, cpu_s=0.1 * share)
        assert load.is_busy == is_busy


@pytest.mark.parametrize(("can_wait", "rounds"), [(True, 1), (False, 3)])
async def test_in_a_busy_process_only_work_that_can_wait_rests(load, monkeypatch, can_wait, rounds):
    monkeypatch.setattr(worker, "BUSY_REST_S", 600)
    load.note(0.1, is_late=False, cpu_s=10)
    done = []
    repeating = asyncio.create_task(worker.repeat(lambda: done.append(1), 0, can_wait=can_wait))
    async with asyncio.timeout(20):
        while len(done) < rounds:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await asyncio.sleep(0.05)
    repeating.cancel()
    await asyncio.wait([repeating])
    assert (len(done) == 1) == can_wait


@pytest.mark.django_db
def test_a_process_that_is_behind_refuses_in_words_all_but_last_seats_and_games_that_cannot_wait(load):
    player = PlayerFactory()
    spend(load, 4, is_late=True)
    with pytest.raises(Refusal, match="Nothing was charged"):
        engagements.engage(player, "room:game:1")
    engagements.engage(PlayerFactory(), "room:game:1", is_last_seat=True)
    engagements.engage(player, "room:game:2", cannot_wait=True)
    assert player.engagement.contest == "room:game:2"


@pytest.mark.parametrize(
    ("crowd", "stall_s", "queue_s", "is_behind"),
    [(40, 0.03, 0, True), (40, 0, 2, True), (39, 0.03, 2, False)],
)
async def test_a_late_loop_or_a_long_queue_counts_only_in_a_crowd(
    load, monkeypatch, crowd, stall_s, queue_s, is_behind
):
    monkeypatch.setattr(measuring, "SAMPLE_S", 0.01)
    for name in ("BEHIND_S", "CAUGHT_UP_S"):
        monkeypatch.setattr(capacity, name, 0.05)
    leave = asyncio.Event()
    site = measuring.WatchingLoad(lambda *arguments: leave.wait(), lambda: queue_s)
    visits = asyncio.gather(*(site({}, None, None) for _ in range(crowd)))
    for _ in range(10):
        time.sleep(stall_s)  # noqa: ASYNC251
        await asyncio.sleep(0 if stall_s else 0.02)
    assert load.is_behind == is_behind
    leave.set()
    await visits
    await asyncio.get_running_loop().shutdown_default_executor()
    assert delays.is_everyone_excused(now=timezone.now()) == is_behind


def test_passwords_are_hashed_a_few_at_a_time_and_as_before(monkeypatch):
    hashing, counts, pbkdf2 = set(), [], hashers.pbkdf2

    def counted(*arguments, **options):
        hashing.add(threading.get_ident())
        counts.append(len(hashing))
        digest = pbkdf2(*arguments, **options)
        hashing.remove(threading.get_ident())
        return digest

    before = hashers.PBKDF2PasswordHasher().encode("secret", "salt", 20_000)
    monkeypatch.setattr(hashers, "pbkdf2", counted)
    with ThreadPoolExecutor(8) as threads:
        assert all(threads.map(LimitedHasher().verify, ["secret"] * 8, [before] * 8))
    assert max(counts) <= AT_ONCE
