"""Stakes and wins without a game around them."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

from django.db import connection

from core import locks
from wallet.amounts import UNIT
from wallet.ledger import books, staking
from wallet.models import Attestation, Kind, Reward

POT = books.Name(Kind.POT, label="test")


@locks.atomic
def stake(bank, player, tickets=1, key=None):
    return staking.stake(player=player, units=tickets * UNIT, key=key or uuid4().hex, now=bank.clock.now)


@locks.atomic
def lose(bank, player, tickets, into=POT):
    staked = stake(bank, player, tickets)
    staking.close_stake(staked, spent_units=staked.units, into=into, now=bank.clock.now)


@locks.atomic
def win(bank, player, tickets, key=None, **terms):
    key = key or uuid4().hex
    reward = Reward(
        key=key,
        player=player,
        address=player.wallet.address,
        units=tickets * UNIT,
        record_hash=hashlib.sha256(key.encode()).hexdigest(),
        **{"due_at": bank.clock.now, "wins": 1, "best_score": 100} | terms,
    )
    staking.award(reward, pot=POT, now=bank.clock.now)
    Attestation.objects.get_or_create(record_hash=reward.record_hash)
    return reward


def win_back(bank, player, tickets):
    lose(bank, player, tickets)
    return win(bank, player, tickets)


def claimable(bank, key):
    return bank.economy.read(bank.economy.game.winnings(key.address))[0]


def on_chain(bank, key):
    return bank.economy.read(bank.economy.ticket.balanceOf(key.address))


def at_once(job, times):
    """What each thread returned or raised."""
    barrier = Barrier(times)

    def on_own_connection(number):
        try:
            barrier.wait(30)
            return job(number)
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(on_own_connection, range(times)))
