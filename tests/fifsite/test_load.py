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
