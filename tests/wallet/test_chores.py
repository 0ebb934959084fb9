"""The chores are run only as their deadlines say."""

from datetime import timedelta

import pytest
from django.db import transaction

from core import deadlines
from core.models import Deadline
from tests.contracts.economy import KEYS
from tests.wallet.pots import claimable, lose, win, win_back
from wallet.amounts import UNIT
from wallet.bridge import claims
from wallet.models import Batch, Kind
from wallet.signals import SETTLE, rewards_settled

pytestmark = pytest.mark.django_db


def run(bank, seconds):
    for _ in range(2 * seconds):
        bank.clock.move(milliseconds=500)
        for kind in ("wallet.index_chain", SETTLE):
            bank.let_mine()
            deadlines.work(kind)


def settling_is_due_in(bank):
    return [(row.due_at - bank.clock.now).total_seconds() for row in Deadline.objects.filter(kind=SETTLE)]


@pytest.fixture
def player(bank):
    """Of a site whose chores have run and found nothing."""
    player = bank.player(tickets=5)
    deadlines.start_chores(now=bank.clock.now)
    run(bank, 1)
    assert settling_is_due_in(bank) == [29.5]
    return player


def test_a_win_wakes_settling_once_and_is_on_the_chain_within_two_seconds(bank, player):
    with transaction.atomic():
        win_back(bank, player, 2)
    assert sorted(settling_is_due_in(bank)) == [0.5, 29.5]
    run(bank, 2)
    assert (claimable(bank, KEYS.first), Batch.objects.get().status) == (2 * UNIT, "released")
    assert settling_is_due_in(bank) == [29.5]


def test_a_reward_is_settled_when_it_comes_due(bank, player):
    lose(bank, player, 2)
    win(bank, player, 2, due_at=bank.clock.now + timedelta(seconds=5))
    run(bank, 4)
    assert (claimable(bank, KEYS.first), settling_is_due_in(bank)) == (0, [1])
    run(bank, 2)
    assert claimable(bank, KEYS.first) == 2 * UNIT


def test_an_ordered_claim_wakes_settling(bank, player):
    reward = win_back(bank, player, 1)
    run(bank, 2)
    claims.order(reward.pk, now=bank.clock.now)
    run(bank, 2)
    assert bank.units(KEYS.first, Kind.TOKENS) == 918_000


def test_a_delayed_batch_is_announced_when_it_is_settled_and_when_it_is_released(open_bank):
    bank, heard = open_bank(batch_delay_s=60), []

    def hear(now, **_):
        heard.append(Batch.objects.get().status)

    rewards_settled.connect(hear)
    win_back(bank, bank.player(tickets=1), 1)
    deadlines.start_chores(now=bank.clock.now)
    run(bank, 2)
    assert heard == ["settled"]
    bank.economy.rpc("evm_increaseTime", 61)
    bank.economy.rpc("evm_mine")
    run(bank, 2)
    assert heard == ["settled", "released"]


def test_every_chore_runs_on_a_site_without_a_chain(clock, caplog):
    deadlines.start_chores(now=clock.now)
    ours = [kind for kind in deadlines.KINDS if kind.startswith(("wallet.", "dao.", "players."))]
    for kind in ours:
        deadlines.work(kind)
    assert len(ours) >= 7
    assert (set(ours) & set(deadlines.due_kinds(now=clock.now)), caplog.text) == (set(), "")
