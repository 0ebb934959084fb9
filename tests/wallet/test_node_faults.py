"""One fault of a node at a time. test_hosted_nodes.py goes the whole way through each."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from eth_account.typed_transactions import TypedTransaction
from hexbytes import HexBytes

from dao.chores import follow_chain
from dao.models import Mirror
from ops import environment, metrics, watchdog
from tests.contracts.economy import KEYS
from tests.wallet.gateway import Gateway, behave
from tests.wallet.pots import claimable, lose, win_back
from wallet import chores
from wallet.amounts import UNIT
from wallet.binding import site_chain, site_deployment
from wallet.bridge import finality, indexer, pace, watcher
from wallet.chain import multicall, ranges
from wallet.chain.client import Chain, ChainError, Reverted
from wallet.ledger import staking
from wallet.models import Batch, Binding, Bridge, Kind, Operation, Outgoing


@pytest.fixture(scope="module")
def shared_gateway(anvil_chain):
    with Gateway(anvil_chain) as gateway:
        yield gateway
        gateway.shutdown()


@pytest.fixture
def gateway(shared_gateway):
    yield shared_gateway
    shared_gateway.reset()


@pytest.fixture
def open_site(open_bank, gateway, settings):
    def opened(**parameters):
        bank = open_bank(**parameters)
        settings.CHAIN_URL = gateway.url
        bank.deployment = site_deployment()
        bank.deployment.chain.log_width = ranges.LogWidth()
        bank.index()
        follow_chain(bank.clock.now)
        return bank

    return opened


@pytest.fixture
def site(open_site):
    return open_site()


def mine(site, blocks):
    site.economy.rpc("anvil_mine", blocks)


def no_logs(times):
    """As from a node that lags, behind a balancer that splits batches."""
    answers = [{"result": []} for _ in range(times)]
    return lambda method, _: answers.pop() if method == "eth_getLogs" and answers else None


def run_chores(site, seconds=1):
    site.let_mine()
    site.clock.move(seconds=seconds)
    for chore in (chores.index_chain, chores.settle, follow_chain):
        chore(site.clock.now)


def reconcile():
    call_command("reconcile", "--apply", stdout=StringIO())


class TestLogRanges:
    @pytest.mark.parametrize("status", [400, 413])
    @pytest.mark.parametrize("refuses_batches", [False, True])
    def test_a_refused_range_is_narrowed_once(self, anvil_chain, gateway, status, refuses_batches):
        anvil_chain.web3.manager.request_blocking("anvil_mine", [max(0, 30 - anvil_chain.head())])
        chain, wanted = Chain(gateway.url), {"address": KEYS.first.address}
        quirks = {"log_blocks": 10, "log_status": status, "refuses_batches": refuses_batches}
        gateway.reset(**quirks)
        list(chain.logs(wanted, 1, 30))
        gateway.reset(**quirks)
        list(chain.logs(wanted, 1, 30))
        assert (gateway.calls["eth_getLogs"], gateway.refusals["range"]) == (3, 0)

    def test_a_node_that_refuses_even_one_block_is_quoted(self, gateway):
        gateway.answer = lambda method, _: 413 if method == "eth_getLogs" else None
        with pytest.raises(ChainError, match="The node says: HTTP 413"):
            list(Chain(gateway.url).logs({}, 0, 5))

    def test_a_wider_range_is_tried_again_after_a_while(self):
        width = ranges.LogWidth()
        for _ in range(ranges.WIDEN_AFTER):
            width.note_answer(10)
        assert width.blocks == 10
        width.note_answer(10)
        assert width.blocks == 50


class TestLag:
    def test_a_purchase_that_one_node_left_out_is_read_again(self, site, gateway):
        site.economy.give_tickets(KEYS.first, UNIT)
        gateway.answer = no_logs(2)
        site.index()
        assert (site.units(KEYS.first), Bridge.get_solo().failures) == (UNIT, 0)

    def test_shares_that_one_node_left_out_reach_the_mirror(self, site, gateway):
        site.economy.give_shares(KEYS.first, 2)
        site.index()
        gateway.answer = no_logs(2)
        follow_chain(site.clock.now)
        assert Mirror.objects.get().shares_sold == 2

    def test_a_transfer_that_changes_no_supply_is_not_taken_from_a_node_that_lags(self, site, gateway):
        site.economy.give_tokens(KEYS.first, 3)
        site.index()
        gateway.reset(lag_blocks=1, lag_every=2)
        for _ in range(3):
            site.economy.send(site.economy.token.transfer(KEYS.second.address, 1), KEYS.first)
            site.index()
        assert (site.units(KEYS.second, Kind.TOKENS), Bridge.get_solo().halted) == (3, "")

    def test_logs_that_never_add_up_are_not_booked_and_halt_in_the_end(self, site, gateway):
        site.economy.give_tickets(KEYS.first, UNIT)
        before, gateway.answer = Bridge.get_solo().indexed_block, no_logs(100)
        run_chores(site)
        assert (Bridge.get_solo().indexed_block, staking.is_stopped()) == (before, False)
        run_chores(site, 300)
        assert "do not add up" in Bridge.get_solo().halted
        with pytest.raises(CommandError, match="Use another node"):
            reconcile()
        gateway.answer = behave
        run_chores(site, 60)
        assert (site.units(KEYS.first), staking.is_stopped()) == (UNIT, False)

    def test_a_loss_that_no_check_saw_is_a_breach_that_reconciling_mends(self, site, gateway):
        site.economy.give_tokens(KEYS.first, 3)
        site.index()
        site.economy.send(site.economy.token.transfer(KEYS.second.address, 1), KEYS.first)
        gateway.answer = no_logs(1)
        site.index()
        watchdog.audit_now(now=site.clock.now)
        assert "the same tokens" in Bridge.get_solo().breach
        reconcile()
        watchdog.audit_now(now=site.clock.now)
        assert (site.units(KEYS.second, Kind.TOKENS), staking.is_stopped()) == (1, False)


class TestPruning:
    def test_a_site_bound_by_its_genesis_to_version_1_goes_on(self, open_site, gateway, anvil_chain):
        site = open_site(version=1)
        Binding.objects.update(anchor_block=0, anchor_hash=anvil_chain.eth.get_block(0)["hash"].to_0x_hex())
        Bridge.note(bookmark=None)
        gateway.reset(oldest_block=site.deployment.first_block)
        with site_chain():
            site.deployment = site_deployment()
        win_back(site, site.player(tickets=3), 2)
        site.settle()
        site.assert_audit_passes()
        assert (claimable(site, KEYS.first), gateway.refusals["history"]) == (2 * UNIT, 0)
        assert Binding.objects.get().anchor_block == site.deployment.first_block

    def test_a_site_starts_after_the_node_has_pruned_the_deployments_block(self, site, gateway):
        gateway.reset(oldest_block=site.deployment.first_block + 1)
        with site_chain() as chain:
            assert chain.identity.chain_id == 31337

    def test_the_indexer_catches_up_through_blocks_whose_state_is_gone(self, site, gateway, monkeypatch):
        monkeypatch.setattr(indexer, "FIRST_STEP_BLOCKS", 8)
        site.economy.give_tickets(KEYS.first, UNIT)
        mine(site, 80)
        gateway.reset(states=64)
        site.index()
        assert (site.units(KEYS.first), gateway.refusals["state"] > 0) == (UNIT, True)
        assert Bridge.get_solo().bookmark["supplies"]["ticket"] == UNIT

    def test_after_a_rest_the_settler_and_the_audit_read_a_state_that_is_kept(self, site, gateway, settings):
        settings.CHAIN_POLL_S = 60
        player = site.player(tickets=3)
        gateway.reset(states=8)
        mine(site, 8)
        site.clock.move(seconds=30)
        site.assert_audit_passes()
        mine(site, 8)
        win_back(site, player, 2)
        run_chores(site, 30)
        site.let_mine()
        assert claimable(site, KEYS.first) == 2 * UNIT

    def test_many_balances_are_read_in_few_requests(self, site, gateway):
        site.economy.give_tokens(KEYS.first, 7)
        holders = [f"0x{number:040x}" for number in range(1, 1500)] + [KEYS.first.address]
        reads = [multicall.read_of(site.economy.at.token, "balanceOf", holder) for holder in holders]
        chain, block = site.deployment.chain, site.economy.chain.head()
        gateway.reset()
        assert multicall.read_all(chain, reads, block) == [0] * 1499 + [7]
        assert gateway.calls == {"eth_call": 2}
        for wrong in (site.economy.at.token, KEYS.first.address):
            with pytest.raises(Reverted):
                multicall.read_all(chain, [multicall.read_of(wrong, "nothing")], block)


class TestConfirmations:
    @pytest.mark.parametrize(("chain_id", "rule"), [(8453, "safe"), (56, "finalized"), (31337, 12)])
    def test_the_default_depends_on_the_chain(self, settings, chain_id, rule):
        settings.CONFIRMATIONS = None
        assert finality.confirmations(chain_id) == rule
        settings.CONFIRMATIONS = 0
        assert finality.confirmations(chain_id) == 0

    def test_the_setting_is_a_number_or_a_tag(self, monkeypatch):
        for text, rule in [(" 5", 5), ("Safe ", "safe"), ("finalized", "finalized"), ("", None)]:
            monkeypatch.setenv("FIF_CONFIRMATIONS", text)
            assert environment.confirmations(default="") == rule
        for text in ("latest", "-1"):
            monkeypatch.setenv("FIF_CONFIRMATIONS", text)
            with pytest.raises(ImproperlyConfigured, match="or safe, or finalized"):
                environment.confirmations(default="")

    def test_a_purchase_is_booked_once_its_block_has_the_tag(self, site, gateway, settings):
        settings.CONFIRMATIONS = "safe"
        gateway.reset(safe_depth=20)
        site.economy.give_tickets(KEYS.first, UNIT)
        booked = []
        for blocks in (19, 1):
            mine(site, blocks)
            site.index()
            booked.append(site.units(KEYS.first))
        assert booked == [0, UNIT]

    def test_a_thiefs_batch_halts_and_pauses_before_it_is_confirmed(self, open_site, settings):
        site = open_site(batch_delay_s=3600)
        win_back(site, site.player(tickets=5), 1)
        settings.CONFIRMATIONS, settings.WATCHER_KEY = 20, KEYS.watcher.key.hex()
        site.settle(1)
        assert (Batch.objects.get().status, staking.is_stopped()) == ("signed", False)
        site.economy.settle([(KEYS.first.address, UNIT)])
        site.index()
        watcher.watch()
        site.let_mine()
        assert "fif guardian strike 2" in Bridge.get_solo().halted
        assert site.economy.read(site.economy.game.paused())


class TestPace:
    @pytest.fixture
    def site(self, site, settings):
        settings.CHAIN_POLL_S, settings.CONFIRMATIONS = 60, "safe"
        run_chores(site)
        return site

    def test_an_idle_site_makes_under_20000_requests_a_day_and_sells_tickets(self, site, gateway):
        """On a chain like Base, through a node that allows ten blocks of logs."""
        site.deployment.chain.log_width.blocks = 10
        gateway.reset(log_blocks=10)
        for _ in range(8):
            mine(site, 7)
            run_chores(site, 15)
            assert not staking.is_buying_stopped(now=site.clock.now + timedelta(seconds=14))
        assert Mirror.objects.get().block == Bridge.get_solo().indexed_block == site.economy.chain.head()
        assert gateway.calls.total() * 24 * 30 < 20_000

    def test_a_purchase_that_somebody_waits_for_is_booked_at_once(self, site):
        player = site.player()
        site.economy.give_tickets(KEYS.first, UNIT)
        run_chores(site)
        assert site.units(KEYS.first) == 0
        now = site.clock.now
        Operation.objects.create(player=player, plan={}, created_at=now, status="waiting", seen_at=now)
        run_chores(site)
        assert site.units(KEYS.first) == UNIT
        site.clock.move(minutes=5)
        site.index()
        assert not pace.is_round_due(site.clock.now)

    def test_one_failure_after_a_rest_stops_no_buying_but_lasting_ones_do(self, site, gateway):
        gateway.answer = lambda *_: 503
        stops = []
        for wait_s in (59, 5, 10):
            run_chores(site, wait_s)
            stops.append(staking.is_buying_stopped(now=site.clock.now))
        assert stops == [False, False, True]

    def test_burns_that_are_being_gathered_cost_no_request(self, site, gateway, settings):
        player, settings.SETTLE_EVERY_S = site.player(tickets=3), 600
        lose(site, player, 1)
        site.settle()
        lose(site, player, 1)
        chores.settle(site.clock.now)  # The operator's gas is read now and then.
        gateway.reset()
        assert chores.settle(site.clock.now) == site.clock.now + chores.MAX_REST
        assert not gateway.calls

    def test_a_round_far_behind_ends_early_and_the_lag_shows(self, site, monkeypatch):
        monkeypatch.setattr(pace, "MAX_ROUND_STEPS", 2)
        monkeypatch.setattr(indexer, "FIRST_STEP_BLOCKS", 1)
        before = Bridge.get_solo().indexed_block
        mine(site, 5)
        run_chores(site, 200)
        lags = {each.name: each.samples for each in metrics.stored_metrics(site.clock.now)}
        assert (Bridge.get_solo().indexed_block, lags["fif_indexer_lag_seconds"][0].value) == (
            before + 3,
            200,
        )
        run_chores(site)
        assert Bridge.get_solo().indexed_block == before + 5


def test_a_transaction_whose_gas_no_longer_suffices_is_signed_again(site, gateway):
    win_back(site, site.player(tickets=3), 2)
    gateway.answer = lambda method, _: {"result": "0x" + "0" * 64} if "Raw" in method else None
    site.settle(1)
    gateway.reset(extra_gas=1_000_000)
    site.clock.move(seconds=60)
    site.settle(1)
    old, new = (TypedTransaction.from_bytes(HexBytes(raw)).as_dict() for raw in Outgoing.objects.get().signed)
    assert (new["nonce"], new["gas"] > old["gas"] + 1_000_000) == (old["nonce"], True)
    assert claimable(site, KEYS.first) == 2 * UNIT
