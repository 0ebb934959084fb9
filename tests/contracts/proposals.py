"""Taking a proposal through the Fund."""

from eth_utils import keccak, to_checksum_address

from tests.contracts.economy import KEYS
from wallet.amounts import UNIT

AGAINST, FOR, ABSTAIN = range(3)
STATES = ("Pending", "Active", "Canceled", "Defeated", "Succeeded", "Queued", "Expired", "Executed")


def payment(economy, function, to, units):
    return economy.at.fund, 0, economy.deployment.fund.encode_abi(function, [to, units])


class Proposal:
    """Calls are (target, ether, data). `open`, `close` and `unlock` move the clock past the next stage."""

    def __init__(self, economy, proposer, *calls, description="A grant"):
        self.economy, self.fund = economy, economy.fund
        columns = [list(column) for column in zip(*calls, strict=True)]
        self.contents = (*columns, keccak(text=description))
        self.receipt = economy.send(self.fund.propose(*columns, description), proposer)
        self.id = economy.read(self.fund.hashProposal(*self.contents))

    @property
    def state(self):
        return STATES[self.economy.read(self.fund.state(self.id))]

    def open(self):
        self.economy.wait(self.economy.read(self.fund.votingDelay()) + 1)

    def vote(self, key, support=FOR):
        return self.economy.send(self.fund.castVote(self.id, support), key)

    def close(self):
        self.economy.wait(self.economy.read(self.fund.votingPeriod()) + 1)

    def queue(self):
        return self.economy.send(self.fund.queue(*self.contents), KEYS.stranger)

    def unlock(self):
        self.economy.wait(self.economy.read(self.fund.proposalEta(self.id)) - self.economy.now() + 1)

    def execute(self):
        return self.economy.send(self.fund.execute(*self.contents), KEYS.stranger)

    def cancel(self, key):
        return self.economy.send(self.fund.cancel(*self.contents), key)

    def carry(self, voter):
        self.open()
        self.vote(voter)
        self.close()

    def make_ready(self, voter):
        self.carry(voter)
        self.queue()
        self.unlock()


def crowd(economy, size, units):
    """Gives `size` new addresses `units` of tickets each. A grant takes the fewest transactions."""
    players = [to_checksum_address(keccak(text=f"player {index}")[:20]) for index in range(size)]
    economy.give_votes(KEYS.third, 2000 * UNIT)
    economy.donate(economy.at.fund, 4 * size * units)
    for start in range(0, size, 50):
        calls = [payment(economy, "payTickets", player, units) for player in players[start : start + 50]]
        grant = Proposal(economy, KEYS.third, *calls)
        grant.make_ready(KEYS.third)
        grant.execute()
    return players
