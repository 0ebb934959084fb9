from datetime import UTC, datetime

import pytest
from django.utils import timezone

from dao import models
from dao.chores import follow_chain
from players.models import Player
from tests.contracts.economy import KEYS
from tests.contracts.proposals import Proposal, payment
from tests.wallet import pots
from tests.wallet.visitors import Visitor
from wallet.amounts import UNIT
from wallet.bridge import settling
from wallet.models import Operation


class Dao:
    """The default parameters: 100 votes to propose, a quorum of at least 1,000, and periods of days."""

    def __init__(self, bank):
        self.bank, self.economy = bank, bank.economy

    def follow(self):
        """The site's clock is set to the chain's first."""
        self.bank.let_mine()
        ahead = datetime.fromtimestamp(self.economy.now(), UTC) - self.bank.clock.now
        self.bank.clock.move(seconds=ahead.total_seconds())
        self.bank.index()
        follow_chain(timezone.now())

    def visitor(self, key, claimed=0):
        visitor = Member(self, key)
        if claimed:
            self.claim(key, claimed)
        return visitor

    def player(self, key):
        return Player.objects.filter(wallet__address=key.address).first() or self.bank.player(key)

    def claim(self, key, tickets, **record):
        """Won back out of their own tickets, and settled by the site."""
        player = self.player(key)
        self.economy.give_tickets(key, tickets * UNIT)
        self.follow()
        pots.lose(self.bank, player, tickets)
        pots.win(self.bank, player, tickets, **record)
        self.bank.settle(rounds=1)
        self.economy.send(self.economy.game.claim(key.address), key)
        self.economy.wait(2)  # A proposal counts the votes of the second before it.
        self.follow()

    def grant(self, proposer=KEYS.first, *, units=UNIT, to=KEYS.third.address, description="A grant"):
        """Sent straight to the contract."""
        call = payment(self.economy, "payTickets", to, units)
        return Proposal(self.economy, proposer, call, description=description)

    def poll(self, proposer=KEYS.first, *, description="A question"):
        call = self.economy.at.fund, 0, self.economy.deployment.fund.encode_abi("poll")
        return Proposal(self.economy, proposer, call, description=description)

    def delegate(self, key, address):
        self.economy.send(self.economy.votes.delegate(address), key)
        self.economy.wait(2)
        self.follow()

    def run_errands(self, rounds=1):
        for _ in range(rounds):
            self.follow()
            settling.settle(self.bank.deployment, now=self.bank.clock.now)
        self.follow()

    def operator_nonce(self):
        """How many transactions the operator has paid for."""
        return self.economy.chain.eth.get_transaction_count(KEYS.operator.address)

    def row(self, proposal):
        self.follow()
        return models.Proposal.objects.get(pk=f"{proposal.id:064x}")


class Member(Visitor):
    def __init__(self, dao, key):
        super().__init__(dao.bank, key, dao.player(key))
        self.dao = dao

    def review(self, url, **fields):
        answer = self.client.post(url, fields)
        assert answer.status_code == 302, answer.context["form"].errors
        return Operation.objects.get(pk=answer.url.split("/")[-2])

    def act(self, url, **fields):
        operation = self.review(url, **fields)
        for _ in operation.plan["steps"]:
            self.step(operation)
        assert operation.status == "confirmed", operation.reason
        self.dao.follow()
        return operation

    def refused(self, url, **fields):
        """The page that says why. Nothing is left to send."""
        before = Operation.objects.count()
        answer = self.client.post(url, fields)
        assert (answer.status_code, Operation.objects.count()) == (200, before)
        return answer.text

    def read(self, url):
        answer = self.client.get(url)
        assert answer.status_code == 200
        return answer.text


def copy_of_the_chain():
    """All of the mirror, less the numbers that the database gave its rows."""
    copies = (
        models.Checkpoint,
        models.Holder,
        models.Income,
        models.Member,
        models.Minting,
        models.Payout,
        models.Proposal,
        models.Vote,
    )
    tables = {
        model.__name__: list(model.objects.order_by("pk").values()) for model in (models.Mirror, *copies)
    }
    for row in (row for rows in tables.values() for row in rows if isinstance(row.get("id"), int)):
        del row["id"]
    return tables


@pytest.fixture
def dao(bank):
    dao = Dao(bank)
    dao.follow()
    return dao
