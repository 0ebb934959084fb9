"""Four games at once, at the level of the ledger."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Event
from uuid import uuid4

import pytest
from django.db import connection, transaction

from core import locks
from core.refusals import Refusal
from tests.contracts.economy import KEYS
from tests.site import wait_for
from tests.wallet.pots import POT, at_once, claimable, lose, stake, win
from wallet import linking
from wallet.amounts import UNIT
from wallet.bridge import settling
from wallet.ledger import books, staking
from wallet.ledger.books import FEES, LedgerError, Name, Posting
from wallet.models import Batch, Kind, Reason, Reward, Stake, Wallet

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]

FOUR = [KEYS.first, KEYS.second, KEYS.third, KEYS.stranger]
IS_POSTGRESQL = connection.vendor == "postgresql"


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@pytest.fixture(autouse=True)
def _no_deadlock():
    def deadlocks():
        connection.close()
        connection.close_pool()  # A server process reports its counts when it ends.
        time.sleep(0.1)
        return ask("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()")

    before = IS_POSTGRESQL and deadlocks()
    yield
    assert not IS_POSTGRESQL or deadlocks() == before


@contextmanager
def beside_open(first, second):
    """Runs `second` while the transaction of `first` is open, and gives its future.

    SQLite has one writer at a time, so there the two run in turn.
    """
    has_written, may_commit = Event(), Event()

    def hold(_):
        with transaction.atomic():
            first()
            has_written.set()
            assert not IS_POSTGRESQL or may_commit.wait(30)

    with ThreadPoolExecutor(2) as threads:
        holder = threads.submit(at_once, hold, 1)
        try:
            assert has_written.wait(30)
            yield threads.submit(lambda: at_once(lambda _: second(), 1)[0])
        finally:
            may_commit.set()
        assert holder.result() == [None]


def until_one_waits():
    if IS_POSTGRESQL:
        wait_for(lambda: ask("SELECT count(*) FROM pg_locks WHERE NOT granted"), "a lock to be asked for")


@locks.atomic
def duel(bank, winner, loser):
    """Each stakes a ticket. One of the two goes to the fees, and the other to the winner."""
    key, now = uuid4().hex, bank.clock.now
    pot = Name(Kind.POT, label=key)
    locks.take(locks.Level.GAME, key)
    for staked in [stake(bank, winner), stake(bank, loser)]:
        staking.close_stake(staked, spent_units=UNIT, into=pot, now=now)
    books.post(Posting(f"{key}:fee", pot, FEES, UNIT, Reason.SPENT), now=now)
    terms = {"units": UNIT, "due_at": now, "record_hash": key * 2, "wins": 1, "best_score": 1}
    staking.award(Reward(key=key, player=winner, address=winner.wallet.address, **terms), pot=pot, now=now)


def test_an_open_transaction_holds_up_no_game_of_other_players(bank):
    players = [bank.player(key, 2) for key in FOUR]

    def play(one, other):
        lose(bank, one, 1, into=FEES)
        duel(bank, one, other)

    with beside_open(lambda: play(*players[:2]), lambda: play(*players[2:])) as unrelated:
        assert unrelated.result(10) is None
    assert books.balance(FEES) == 4 * UNIT


def test_a_stake_waits_for_the_same_players_other_game_and_cannot_overdraw(bank):
    player = bank.player(tickets=1)
    with beside_open(lambda: stake(bank, player), lambda: stake(bank, player)) as second:
        until_one_waits()
    assert (second.result().code, Stake.objects.count()) == ("too_few_tickets", 1)


def test_a_stake_that_waited_for_a_change_of_wallet_uses_the_new_one(bank):
    player = bank.player(tickets=1)
    bank.economy.give_tickets(KEYS.second, UNIT)
    bank.index()

    def change():
        linking.link(player=player, address=KEYS.second.address, now=bank.clock.now)

    with beside_open(change, lambda: stake(bank, player)) as staked:
        until_one_waits()
    assert staked.result().address == KEYS.second.address


def test_a_wallet_is_not_unlinked_from_under_a_stake(bank):
    player = bank.player(tickets=1)
    with beside_open(lambda: stake(bank, player), lambda: linking.unlink(player=player)) as unlinking:
        until_one_waits()
    assert (unlinking.result().code, Wallet.objects.count()) == ("at_stake", 1)


def test_of_four_different_closings_one_stands(bank):
    staked = stake(bank, bank.player(tickets=3), 3)

    @locks.atomic
    def close(tickets):
        staking.close_stake(Stake.objects.get(), spent_units=tickets * UNIT, into=FEES, now=bank.clock.now)

    outcomes = at_once(close, 4)
    staked.refresh_from_db()
    assert Counter(map(type, outcomes)) == {LedgerError: 3, type(None): 1}
    assert staked.spent_units == books.balance(FEES) == outcomes.index(None) * UNIT


def test_the_indexer_waits_for_a_game_and_then_books_everything(bank):
    player = bank.player(KEYS.second, 1)
    for key in FOUR[:2]:
        bank.economy.give_tickets(key, UNIT)
    with beside_open(lambda: stake(bank, player), bank.index) as indexing:
        until_one_waits()
    assert (indexing.result(), bank.units(KEYS.first), bank.units(KEYS.second)) == (None, UNIT, UNIT)


def test_duels_in_every_order_beside_settling_neither_deadlock_nor_overdraw(bank):
    players = [bank.player(key, 12) for key in FOUR]

    def work(number):
        chance, played = Random(number), 0
        for _ in range(10):
            try:
                duel(bank, *chance.sample(players, 2))
                played += 1
            except Refusal as refusal:
                assert refusal.code == "too_few_tickets"  # noqa: PT017
            if number == 0:
                bank.index()
                settling.settle(bank.deployment, now=bank.clock.now)
        return played

    played = sum(at_once(work, 4))
    bank.settle(3)
    assert 18 <= played <= 24
    assert sum(bank.units(key) for key in FOUR) == (48 - 2 * played) * UNIT
    assert sum(claimable(bank, key) for key in FOUR) == played * UNIT
    assert sum(batch.fee_units for batch in Batch.objects.filter(status="released")) == played * UNIT


def test_an_open_game_holds_up_no_batch_of_other_players(bank):
    player, other = bank.player(KEYS.first, 3), bank.player(KEYS.second, 1)
    lose(bank, other, 1)
    win(bank, other, 1)

    def game():
        lose(bank, player, 3, into=POT)
        win(bank, player, 3)

    with beside_open(game, lambda: bank.settle(1)) as settled:
        assert settled.result(20) is None
    bank.settle(1)
    assert (claimable(bank, KEYS.first), claimable(bank, KEYS.second)) == (3 * UNIT, UNIT)
