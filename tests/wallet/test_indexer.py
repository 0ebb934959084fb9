from itertools import count
from threading import Event, Thread

import pytest
from django.db import connection

from core import deadlines
from tests.contracts.economy import KEYS
from tests.contracts.proposals import Proposal, payment
from tests.wallet.gateway import Gateway, behave, error
from tests.wallet.pots import claimable, win_back
from wallet.amounts import UNIT
from wallet.binding import site_deployment
from wallet.bridge import indexer, settling
from wallet.chain import spans
from wallet.chain.client import REQUEST_TIMEOUT_S
from wallet.ledger import staking
from wallet.models import Batch, Bridge, Kind, Reason, Transfer


@pytest.fixture(scope="module")
def shared_gateway(anvil_chain):
    with Gateway(anvil_chain) as gateway:
        yield gateway
        gateway.shutdown()


@pytest.fixture
def gateway(shared_gateway, bank, settings):
    """The site reaches its node through this."""
    settings.CHAIN_URL = shared_gateway.url
    bank.deployment = site_deployment()
    bank.index()
    yield shared_gateway
    shared_gateway.answer = behave


def tick(bank):
    indexer.follow(bank.deployment, now=bank.clock.now)
    settling.settle(bank.deployment, now=bank.clock.now)
    bank.let_mine()


def test_tickets_wait_for_an_address_that_nobody_has_linked(bank):
    bank.economy.give_tickets(KEYS.first, 3 * UNIT)
    bank.index()
    assert bank.play(bank.player(KEYS.first)).outcome == "lost"
    assert bank.units(KEYS.first) == 2 * UNIT


def test_tokens_sent_to_oneself_or_in_no_amount_change_nothing(bank):
    economy = bank.economy
    economy.give_tokens(KEYS.first, 5)
    for receiver, units in ((KEYS.first, 5), (KEYS.second, 0), (KEYS.second, 2)):
        economy.send(economy.token.transfer(receiver.address, units), KEYS.first)
    bank.index()
    assert [bank.units(key, Kind.TOKENS) for key in (KEYS.first, KEYS.second)] == [3, 2]


def test_the_funds_grant_of_tickets_is_booked(open_bank):
    bank = open_bank(batch_delay_s=3600)
    economy, winner = bank.economy, bank.player(KEYS.third, 2000)
    win_back(bank, winner, 2000)
    bank.settle(1)
    economy.wait(3600)
    bank.settle(1)
    economy.send(economy.game.claim(KEYS.third.address), KEYS.third)
    economy.wait(2)
    grant = Proposal(economy, KEYS.third, payment(economy, "payTickets", KEYS.stranger.address, 4 * UNIT))
    grant.make_ready(KEYS.third)
    grant.execute()
    bank.index()
    assert bank.units(KEYS.stranger) == Transfer.objects.get(reason=Reason.GRANTED).units == 4 * UNIT
    bank.assert_audit_passes()


def test_a_busy_stretch_is_booked_in_whole_blocks_a_few_at_a_time(bank, monkeypatch):
    monkeypatch.setattr(spans, "MOST_LOGS", 1)
    first = bank.economy.chain.eth.block_number + 1
    for _ in range(2):
        bank.economy.give_tickets(KEYS.first, UNIT)
    span = spans.read_span(
        bank.economy.chain, [bank.economy.at.ticket, bank.economy.at.game], first, first + 8
    )
    assert (span.last, len(span.logs)) == (first + 4, 2)
    bank.index()
    assert bank.units(KEYS.first) == 2 * UNIT


@pytest.mark.parametrize("code", [-32005, -32602])
def test_a_refused_log_range_is_narrowed_and_nothing_is_skipped(bank, gateway, code):
    def two_blocks_at_most(method, params):
        if method == "eth_getLogs" and int(params[0]["toBlock"], 16) - int(params[0]["fromBlock"], 16) >= 2:
            return error(code, "block range is too wide")
        return None

    gateway.answer = two_blocks_at_most
    bank.economy.give_tickets(KEYS.first, 3 * UNIT)
    tick(bank)
    assert (bank.units(KEYS.first), Bridge.get_solo().indexer_problem) == (3 * UNIT, "")


@pytest.mark.parametrize("refusal", [429, error(-32005, "rate limit exceeded")], ids=["HTTP", "JSON-RPC"])
def test_the_indexer_catches_up_on_a_node_that_rations_requests(bank, gateway, refusal):
    for _ in range(3):
        bank.economy.give_tickets(KEYS.first, UNIT)
    problems = set()
    for _ in range(30):
        asked = count()
        gateway.answer = lambda *_, asked=asked: refusal if next(asked) >= 10 else None
        indexer.follow(bank.deployment, now=bank.clock.now)
        problems.add(Bridge.get_solo().indexer_problem)
        if bank.units(KEYS.first) == 3 * UNIT:
            break
        bank.clock.move(seconds=60)
    assert bank.units(KEYS.first) == 3 * UNIT
    assert any("429" in problem or "rate limit" in problem for problem in problems)


@pytest.mark.parametrize(("down_s", "counts"), [(5, False), (20, True)])
def test_buying_counts_as_stopped_once_the_node_is_down_for_long(bank, gateway, down_s, counts):
    tick(bank)
    began = bank.clock.now
    gateway.answer = lambda *_: 503
    bank.clock.move(seconds=down_s)
    tick(bank)
    assert (staking.is_buying_stopped(now=bank.clock.now), staking.is_stopped()) == (counts, False)
    gateway.answer = lambda *_: None
    bank.clock.move(seconds=2)
    tick(bank)
    assert not staking.is_buying_stopped(now=bank.clock.now)
    assert staking.was_buying_stopped(since=began, now=bank.clock.now) == counts


def test_an_indexer_that_gets_answers_but_stays_behind_stops_buying_too(bank, gateway):
    tick(bank)
    bank.economy.rpc("anvil_mine", indexer.FIRST_STEP_BLOCKS + 1)
    bank.clock.move(seconds=20)
    reads = count()
    gateway.answer = lambda method, *_: 429 if method == "eth_getLogs" and next(reads) else None
    tick(bank)
    assert Bridge.get_solo().checked_at == bank.clock.now
    assert staking.is_buying_stopped(now=bank.clock.now)


def test_with_the_node_down_play_goes_on_and_settlement_catches_up(bank, gateway):
    player, asked_at, began = bank.player(tickets=5), [], bank.clock.now
    gateway.answer = lambda *_: asked_at.append((bank.clock.now - began).seconds) or 503
    for _ in range(16):
        tick(bank)
        bank.stay_up(seconds=1)
    assert (asked_at, "HTTP 503" in Bridge.get_solo().indexer_problem) == ([0, 1, 3, 7, 15], True)
    assert [bank.play(player, finds=finds).outcome for finds in (1, 2)] == ["lost", "won"]
    gateway.answer = behave
    bank.clock.move(seconds=60)
    tick(bank)
    assert (claimable(bank, KEYS.first), Bridge.get_solo().indexer_problem) == (UNIT, "")


def test_only_lasting_lag_halts_and_the_halt_ends_by_itself(bank, gateway):
    gateway.answer = lambda method, _: {"result": "0x1"} if method == "eth_blockNumber" else None
    halts = []
    for wait_s in (0, 200, 100):
        bank.clock.move(seconds=wait_s)
        tick(bank)
        halts.append("far behind" in Bridge.get_solo().halted)
    assert halts == [False, False, True]
    gateway.answer = behave
    bank.clock.move(seconds=60)
    tick(bank)
    assert Bridge.get_solo().halted == ""


def test_a_batch_whose_answer_was_lost_lands_once(bank, gateway):
    win_back(bank, bank.player(tickets=5), 2)
    gateway.answer = lambda method, params: (
        gateway.ask_node(method, params) and 504 if method == "eth_sendRawTransaction" else None
    )
    tick(bank)
    assert "HTTP 504" in Bridge.get_solo().settlement_problem
    tick(bank)
    assert (Batch.objects.get().status, claimable(bank, KEYS.first)) == ("released", 2 * UNIT)


def test_a_node_that_refuses_the_batch_is_quoted(bank, gateway):
    win_back(bank, bank.player(tickets=5), 2)
    refusal = error(-32000, "unknown transaction type")
    gateway.answer = lambda method, _: refusal if method == "eth_sendRawTransaction" else None
    tick(bank)
    assert Bridge.get_solo().settlement_problem == "The node says: unknown transaction type"


def test_long_extra_data_and_no_pending_block_do_not_stop_the_bridge(shared_gateway, open_bank, settings):
    def unusual(method, params):
        if method != "eth_getBlockByNumber":
            return None
        block = shared_gateway.ask_node(method, params)["result"] | {"extraData": "0x" + "ab" * 97}
        return {"result": None if params[0] == "pending" else block}

    bank = open_bank(batch_delay_s=3600)
    settings.CHAIN_URL, shared_gateway.answer = shared_gateway.url, unusual
    try:
        bank.deployment = site_deployment()
        win_back(bank, bank.player(tickets=5), 2)
        bank.settle(1)
        bank.economy.wait(3600)
        bank.settle(1)
    finally:
        shared_gateway.answer = behave
    assert claimable(bank, KEYS.first) == 2 * UNIT


def test_logs_of_a_fork_that_came_and_went_are_not_booked(bank, gateway):
    def from_another_fork(method, params):
        if method != "eth_getLogs":
            return None
        logs = gateway.ask_node(method, params)["result"]
        return {"result": [log | {"blockHash": "0x" + "ab" * 32} for log in logs]}

    gateway.answer = from_another_fork
    bank.economy.give_tickets(KEYS.first, UNIT)
    tick(bank)
    assert (bank.units(KEYS.first), "reorganised" in Bridge.get_solo().indexer_problem) == (0, True)


@pytest.mark.django_db(transaction=True)
def test_a_node_that_hangs_holds_up_one_worker_only(bank, gateway):
    asked, answering, calls = Event(), Event(), count()

    def hang_once(*_):
        if next(calls) == 0:
            asked.set()
            answering.wait(30)

    def work():
        deadlines.work("wallet.index_chain")
        connection.close()

    gateway.answer = hang_once
    deadlines.start_chores(now=bank.clock.now)
    worker = Thread(target=work)
    worker.start()
    try:
        assert asked.wait(30)
        bank.clock.move(seconds=REQUEST_TIMEOUT_S + 1)
        deadlines.wake("wallet.index_chain", at=bank.clock.now)
        deadlines.work("wallet.index_chain")
        assert next(calls) == 1
    finally:
        answering.set()
        worker.join()
    bank.economy.give_tickets(KEYS.first, UNIT)
    bank.clock.move(seconds=1)
    deadlines.work("wallet.index_chain")
    assert bank.units(KEYS.first) == UNIT
