"""A process gets SIGKILL at each step in turn, and another takes up the work."""

import os
import signal
import traceback
from itertools import count

import pytest
from django.db import connection

from tests.contracts.economy import KEYS
from tests.wallet.pots import claimable, lose, on_chain, win
from wallet.amounts import UNIT
from wallet.bridge import settling
from wallet.ledger import books
from wallet.models import Batch

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql]


def killed_at(step, bank, work):
    """Do the work in a fork. Gives the name of the step that killed it, or None if there were fewer."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _arm(step, bank, writer)
            work()
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with os.fdopen(reader) as pipe:
        name = pipe.read()
    assert status == (-signal.SIGKILL if name else 0)
    return name or None


def _arm(fatal, bank, writer):
    steps = count()

    def step(name):
        if next(steps) == fatal:
            os.write(writer, name.encode())
            os.kill(os.getpid(), signal.SIGKILL)

    def around(owner, method, name, *, before=True):
        original = getattr(owner, method)

        def watched(*arguments):
            if before:
                step(f"before {name}")
            result = original(*arguments)
            step(f"after {name}")
            return result

        setattr(owner, method, watched)

    around(connection, "commit", "a commit")
    around(books, "_book", "a transfer", before=False)
    around(bank.deployment.chain.eth, "send_raw_transaction", "sending", before=False)


def test_a_kill_at_any_step_of_buying_credits_once(bank):
    economy, steps = bank.economy, []
    economy.give_tokens(KEYS.first, 100 * UNIT)
    economy.send(economy.token.approve(economy.at.game, 100 * UNIT), KEYS.first)
    bank.index()
    while None not in steps:
        economy.send(economy.game.buy(UNIT), KEYS.first)
        steps.append(killed_at(len(steps), bank, bank.index))
        bank.assert_audit_passes()
        bank.index()
        assert bank.units(KEYS.first) == len(steps) * UNIT
    assert steps == ["after a transfer", "after a transfer", "before a commit", "after a commit", None]


def test_a_kill_at_any_step_of_settling_pays_once(bank):
    def settle_and_book():
        settling.settle(bank.deployment, now=bank.clock.now)
        bank.index()

    player, steps = bank.player(tickets=100), []
    while None not in steps:
        lose(bank, player, 2)
        win(bank, player, 1)
        steps.append(killed_at(len(steps), bank, settle_and_book))
        bank.assert_audit_passes()
        # The settling timer may well come before the indexer.
        settle_and_book()
        bank.settle(1)
        rounds = len(steps)
        assert claimable(bank, KEYS.first) == rounds * UNIT
        assert on_chain(bank, KEYS.first) == (100 - 2 * rounds) * UNIT
        assert list(Batch.objects.values_list("status", flat=True)) == ["released"] * rounds
    storing = booking = ["before a commit", "after a commit"]
    assert steps == [*storing, "after sending", "after a transfer", "after a transfer", *booking, None]
