from uuid import uuid4

import pytest

from arcade import tasks
from arcade.daily import plays, rounds
from game.runs.starting import LEAD, start_run
from tests.contracts.economy import KEYS
from wallet.amounts import format_units
from wallet.purse import purse_of


class Arcade:
    """The arcade on the bank's clock, and three players with ten tickets each."""

    def __init__(self, bank):
        self.bank, self.clock = bank, bank.clock
        self.players = [bank.player(key, 10) for key in (KEYS.first, KEYS.second, KEYS.third)]

    @property
    def now(self):
        return self.clock.now

    @property
    def tickets(self):
        return [format_units(purse_of(player).tickets_units) for player in self.players]

    @property
    def today(self):
        return rounds.current(now=self.now)

    def wait(self, seconds=2):
        self.bank.stay_up(seconds=seconds)
        tasks.run_due(now=self.now)

    def wait_until(self, instant):
        self.wait((instant - self.now).total_seconds())

    def buy_plays(self, player, tickets=1):
        return rounds.buy(
            number=self.today.number, player=self.players[player], tickets=tickets, once=uuid4(), now=self.now
        )

    def begin_play(self, player):
        run = plays.begin(player=self.players[player], run_id=uuid4(), now=self.now)
        return start_run(run_id=run.pk, player_bytes=bytes(16), now=self.now - LEAD)

    def play(self, player, finds=1):
        """Each find takes 2 s: one scores 8,050 and two 17,100."""
        run = self.begin_play(player)
        for _ in range(finds):
            self.bank.stay_up(seconds=2)
            self.bank.move(run, "find")
        self.bank.move(run, "quit")
        self.wait()
        return run


@pytest.fixture
def arcade(bank, caplog):
    yield Arcade(bank)
    assert not [record for record in caplog.get_records("call") if record.exc_info]
