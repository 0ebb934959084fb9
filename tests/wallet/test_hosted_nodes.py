"""The whole way of a ticket, a proposal and the guardian's commands, through each kind of node."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from dao import models as mirrored
from dao.chores import follow_chain
from engine.outages.heartbeat import beat
from players import terms
from players.models import LegalText
from tests.contracts.economy import KEYS, Economy
from tests.contracts.proposals import Proposal, payment
from tests.money import Bank
from tests.wallet.gateway import Gateway
from tests.wallet.pots import claimable, win_back
from wallet import chores
from wallet.amounts import UNIT
from wallet.binding import site_chain
from wallet.bridge import claims
from wallet.chain.deployment import Deployment
from wallet.models import Batch, Binding, Bridge, Kind

pytestmark = [pytest.mark.lengthy, pytest.mark.django_db]

BLOCKS_PER_ROUND = 12
NODES = {
    "ten blocks, 400": {"log_blocks": 10},
    "ten blocks, 413": {"log_blocks": 10, "log_status": 413, "refuses_batches": True},
    "one lags": {"lag_blocks": 30},
    "pruned": {"is_pruned": True},
    "128 states": {"states": 128},
    "early receipts": {"early_receipts": 3},
    "no pending state": {"has_pending": False},
    "rollup": {"confirmations": "safe", "safe_depth": 10, "extra_gas": 100_000},
}
NODES["all at once"] = {name: value for node in NODES.values() for name, value in node.items()} | {
    "refuses_batches": False,
    "confirmations": "finalized",
    "finalized_depth": 15,
}


class Site:
    """It and the commands reach the chain through the gateway. The players have a node of their own."""

    def __init__(self, gateway, chain, reserve, clock, settings):
        self.gateway, self.clock = gateway, clock
        roles = [f"--{role}={getattr(KEYS, role).address}" for role in ("author", "operator", "guardian")]
        options = ["--large-batch-delay=0", "--payout-percent=100000", "--quorum-floor=1"]
        settings.CHAIN_URL, settings.DEPLOYMENT = gateway.url, ""
        settings.OPERATOR_KEY, settings.SETTLE_EVERY_S = KEYS.operator.key.hex(), 0
        self.fif("deploy", f"--reserve={reserve}", *roles, *options)
        with site_chain():
            self.economy = Economy(Deployment.at(chain, Binding.objects.get().launcher))
        self.bank = Bank(self.economy, clock)
        beat(now=timezone.now())

    def fif(self, command, *arguments):
        call_command(command, f"--url={self.gateway.url}", *arguments, stdout=(output := StringIO()))
        return output.getvalue()

    def run_until(self, condition):
        for _ in range(12):
            self.bank.let_mine()
            self.economy.rpc("anvil_mine", BLOCKS_PER_ROUND)
            self.bank.stay_up(minutes=1)
            for chore in (chores.index_chain, chores.settle, follow_chain):
                chore(self.clock.now)
            if condition():
                return
        pytest.fail(f"It did not happen: {vars(Bridge.get_solo())}")


@pytest.fixture(params=NODES.values(), ids=NODES)
def site(request, anvil_chain, mock, clock, settings, monkeypatch, tmp_path):
    quirks, ask = dict(request.param), anvil_chain.web3.manager.request_blocking
    settings.CONFIRMATIONS, settings.CHAIN_POLL_S = quirks.pop("confirmations", 3), 60
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("FIF_DEPLOYER_KEY", KEYS.deployer.key.hex())
    monkeypatch.setenv("FIF_GUARDIAN_KEY", KEYS.guardian.key.hex())
    snapshot = ask("evm_snapshot", [])
    reserve = mock(anvil_chain, "EighteenDecimals").address
    with Gateway(anvil_chain) as gateway:
        oldest = anvil_chain.eth.block_number if quirks.pop("is_pruned", False) else 0
        gateway.reset(oldest_block=oldest, **quirks)
        try:
            yield Site(gateway, anvil_chain, reserve, clock, settings)
        finally:
            gateway.shutdown()
            ask("evm_revert", [snapshot])


def win_and_claim(site):
    bank, economy = site.bank, site.economy
    player = bank.player()
    terms.publish(LegalText(kind="terms", text="Real money needs some."), now=site.clock.now)
    terms.accept(player, 1, now=site.clock.now)
    economy.give_tickets(KEYS.first, 300 * UNIT)
    site.run_until(lambda: bank.units(KEYS.first) == 300 * UNIT)
    reward = win_back(bank, player, 200)
    site.run_until(lambda: Batch.objects.filter(status="settled").exists())
    assert claimable(bank, KEYS.first) == 0
    economy.wait(3600)
    claims.order(reward.pk, now=site.clock.now)
    site.run_until(lambda: bank.units(KEYS.first, Kind.TOKENS))
    assert (bank.units(KEYS.first), bank.units(KEYS.first, Kind.TOKENS)) == (100 * UNIT, 183_600_000)


def pass_one_proposal_and_cancel_another(site):
    economy = site.economy
    economy.give_shares(KEYS.second, 2)
    economy.wait(2)  # A proposal counts the votes of the second before it.
    call = payment(economy, "payTickets", KEYS.third.address, UNIT)
    paid, vetoed = (Proposal(economy, KEYS.first, call, description=text) for text in ("Paid", "Vetoed"))
    paid.open()
    for proposal in (paid, vetoed):
        proposal.vote(KEYS.first)
    paid.close()
    for proposal in (paid, vetoed):
        proposal.queue()
    site.fif("guardian", "cancel", str(vetoed.id))
    paid.unlock()
    paid.execute()
    site.run_until(lambda: mirrored.Proposal.objects.exclude(executed_at=None).exists())
    rows = mirrored.Proposal.objects.order_by("number")
    seen = [(row.for_units, bool(row.executed_at), bool(row.cancelled_at)) for row in rows]
    assert seen == [(183_600_000, True, False), (183_600_000, False, True)]
    assert (mirrored.Mirror.objects.get().shares_sold, site.bank.units(KEYS.third)) == (2, UNIT)


def strike_a_thiefs_batches(site):
    for _ in range(2):
        site.economy.settle([(KEYS.first.address, 10 * UNIT)], [(KEYS.stranger.address, 10 * UNIT, 1, 0)])
    site.run_until(lambda: "strike 2" in Bridge.get_solo().halted)
    assert "Pending batches: 2" in site.fif("guardian", "status")
    site.fif("guardian", "strike", "2")
    site.fif("guardian", "replace-operator", KEYS.second.address)
    site.fif("guardian", "unpause")
    site.run_until(lambda: not Bridge.get_solo().stops_staking)


def test_money_proposals_and_the_guardian_get_through(site):
    win_and_claim(site)
    pass_one_proposal_and_cancel_another(site)
    strike_a_thiefs_batches(site)
    site.bank.assert_audit_passes()
    assert site.gateway.refusals["history"] == 0
