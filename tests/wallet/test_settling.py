import hashlib
from datetime import timedelta

import pytest
from django.db import transaction

from engine.models import Entrant, Payout, Prize
from engine.stakes import prizes
from tests.contracts.economy import KEYS
from tests.wallet.pots import POT, claimable, lose, on_chain, win, win_back
from wallet.amounts import UNIT
from wallet.bridge import batches, settling
from wallet.ledger import books
from wallet.ledger.books import FEES
from wallet.models import Attestation, Batch, Bridge, Kind, Outgoing, Reward

DAY_S = 24 * 3600


def statuses():
    return list(Batch.objects.order_by("pk").values_list("number", "status"))


@pytest.fixture
def held_up(bank):
    """A win whose batch waits in the node's pool."""
    win_back(bank, bank.player(tickets=5), 2)
    bank.economy.rpc("evm_setAutomine", False)
    try:
        bank.settle(1)
        yield bank
    finally:
        bank.economy.rpc("evm_setAutomine", True)
        bank.economy.rpc("anvil_setNextBlockBaseFeePerGas", "0x7")  # Going back to a snapshot leaves it.


@pytest.mark.postgresql
def test_a_batch_burns_what_was_spent_and_pays_rewards_and_fees(bank):
    loser, winner = bank.player(KEYS.first, 100), bank.player(KEYS.second)
    lose(bank, loser, 10)
    lose(bank, loser, 82, into=FEES)
    win(bank, winner, 7, wins=3, best_score=900)
    with bank.economy.gains(bank.economy.token, KEYS.author) as gained:
        bank.settle()
    assert (on_chain(bank, KEYS.first), gained, statuses()) == (8 * UNIT, [20 * UNIT], [(1, "released")])
    assert bank.economy.read(bank.economy.game.winnings(KEYS.second.address)) == [7 * UNIT, 3, 900]
    assert (books.balance(POT), books.balance(FEES), bank.units(KEYS.first, Kind.SPENT)) == (3 * UNIT, 0, 0)


def test_the_hashes_of_played_games_reach_the_chain_once(bank):
    player = bank.player(tickets=5)
    for games in (2, 1):
        for _ in range(games):
            bank.play(player)
        hashes = sorted(Attestation.objects.filter(batch=None).values_list("record_hash", flat=True))
        bank.settle(1)
        (log,) = bank.deployment.game.events.BatchSettled.get_logs(from_block="latest")
        assert len(hashes) == games
        assert log["args"]["batch"]["recordsHash"] == hashlib.sha256(bytes.fromhex("".join(hashes))).digest()


def test_held_rewards_and_those_not_yet_due_wait(bank):
    player = bank.player(tickets=7)
    lose(bank, player, 7)
    win(bank, player, 1)
    win(bank, player, 2, due_at=bank.clock.now + timedelta(minutes=5))
    win(bank, player, 4, held=True)
    bank.clock.move(seconds=299)
    bank.settle()
    assert claimable(bank, KEYS.first) == UNIT
    bank.clock.move(seconds=1)
    bank.settle()
    assert claimable(bank, KEYS.first) == 3 * UNIT
    Reward.objects.update(held=False)
    bank.settle(1)
    assert claimable(bank, KEYS.first) == 7 * UNIT


def test_burns_alone_are_gathered_but_a_reward_goes_at_once(bank, settings):
    settings.SETTLE_EVERY_S = 600
    player = bank.player(tickets=5)
    for _ in range(2):
        lose(bank, player, 1)
        bank.settle(1)
    assert on_chain(bank, KEYS.first) == 4 * UNIT
    bank.clock.move(seconds=600)
    bank.settle(1)
    assert on_chain(bank, KEYS.first) == 3 * UNIT
    win(bank, player, 2)
    bank.settle(1)
    assert claimable(bank, KEYS.first) == 2 * UNIT


def test_a_reward_over_the_daily_cap_goes_in_instalments(open_bank):
    bank = open_bank(daily_cap_units=10 * UNIT)
    bank.economy.wait(DAY_S - bank.economy.now() % DAY_S + 60)
    win_back(bank, bank.player(tickets=25), 25)
    for paid in (10, 20, 25):
        bank.settle()
        assert (claimable(bank, KEYS.first), Bridge.get_solo().settlement_problem) == (paid * UNIT, "")
        bank.assert_audit_passes()
        bank.economy.wait(DAY_S)
    assert Reward.objects.get().unsettled_units == 0


def test_a_batch_is_released_when_its_delay_is_over(open_bank):
    bank = open_bank(batch_delay_s=3600)
    win_back(bank, bank.player(tickets=5), 2)
    bank.settle()
    assert (statuses(), claimable(bank, KEYS.first)) == ([(1, "settled")], 0)
    bank.assert_audit_passes()
    bank.economy.wait(3600)
    bank.settle()
    assert (statuses(), claimable(bank, KEYS.first)) == ([(1, "released")], 2 * UNIT)
    bank.assert_audit_passes()


def test_a_struck_batch_of_our_own_is_settled_again(open_bank):
    bank = open_bank(batch_delay_s=3600)
    win_back(bank, bank.player(tickets=5), 2)
    bank.settle(1)
    bank.economy.send(bank.economy.game.strike(Batch.objects.get().argument), KEYS.guardian)
    bank.index()
    assert (bank.units(KEYS.first), Reward.objects.get().unsettled_units) == (3 * UNIT, 2 * UNIT)
    bank.assert_audit_passes()
    bank.settle(1)
    bank.economy.wait(3600)
    bank.settle(1)
    assert statuses() == [(1, "struck"), (2, "released")]
    assert (claimable(bank, KEYS.first), Attestation.objects.get().batch.number) == (2 * UNIT, 2)
    bank.assert_audit_passes()


def test_a_reward_that_grows_while_its_batch_is_on_its_way_is_paid_in_full_and_once(held_up):
    reward, now = Reward.objects.get(), held_up.clock.now
    lose(held_up, reward.player, 3)
    prize = Prize(key=reward.key, player=reward.player, units=reward.units, reward=reward, won_at=now)
    with transaction.atomic():
        prizes.add(prize, Entrant(payout=Payout(pot_label=POT.label)), 3 * UNIT, now=now)
    held_up.economy.rpc("evm_mine")
    held_up.economy.rpc("evm_setAutomine", True)
    held_up.settle()
    assert (claimable(held_up, KEYS.first), Reward.objects.get().unsettled_units) == (5 * UNIT, 0)
    held_up.assert_audit_passes()


def test_a_batch_that_reverts_is_rebuilt_under_its_number(held_up):
    economy = held_up.economy
    pause = economy.chain.prepare(economy.game.pause(), KEYS.guardian.address)
    pause |= {"maxFeePerGas": 10**12, "maxPriorityFeePerGas": 10**12}  # So that it is mined first.
    economy.chain.eth.send_raw_transaction(KEYS.guardian.sign_transaction(pause).raw_transaction)
    economy.rpc("evm_mine")
    economy.rpc("evm_setAutomine", True)
    held_up.settle(1)
    assert statuses() == [(1, "failed")]
    assert "EnforcedPause" in Bridge.get_solo().settlement_problem
    economy.send(economy.game.unpause(), KEYS.guardian)
    held_up.settle(1)
    assert statuses() == [(1, "failed"), (1, "released")]
    assert (claimable(held_up, KEYS.first), Bridge.get_solo().settlement_problem) == (2 * UNIT, "")


def test_when_gas_rises_the_batch_is_repriced_under_the_same_nonce(held_up):
    economy = held_up.economy
    held_up.clock.move(seconds=60)
    held_up.settle(1)
    assert (len(Outgoing.objects.get().signed), Bridge.get_solo().settlement_problem) == (1, "")
    economy.rpc("anvil_setNextBlockBaseFeePerGas", hex(500 * 10**9))
    economy.rpc("evm_mine")
    assert claimable(held_up, KEYS.first) == 0
    held_up.settle(1)
    economy.rpc("evm_mine")
    held_up.settle(1)
    outgoing = Outgoing.objects.get()
    assert (len(outgoing.signed), outgoing.is_open, statuses()) == (2, False, [(1, "released")])
    assert economy.chain.eth.get_transaction_count(KEYS.operator.address) == outgoing.nonce + 1
    assert claimable(held_up, KEYS.first) == 2 * UNIT


def test_a_transaction_that_the_node_forgot_is_sent_again(held_up):
    held_up.economy.rpc("anvil_dropAllTransactions")
    held_up.economy.rpc("evm_setAutomine", True)
    held_up.settle(1)
    assert (statuses(), claimable(held_up, KEYS.first)) == ([(1, "released")], 2 * UNIT)


def test_a_new_operator_takes_over_from_one_whose_batch_never_landed(held_up, settings):
    economy = held_up.economy
    economy.rpc("anvil_dropAllTransactions")
    economy.rpc("evm_setAutomine", True)
    economy.send(economy.game.setOperator(KEYS.third.address), KEYS.guardian)
    settings.OPERATOR_KEY = KEYS.third.key.hex()
    held_up.settle(1)
    assert (statuses(), claimable(held_up, KEYS.first)) == ([(1, "failed"), (1, "released")], 2 * UNIT)


def test_settlement_says_that_the_operator_has_no_gas_and_goes_on_once_it_has(bank):
    win_back(bank, bank.player(tickets=5), 2)
    bank.economy.rpc("anvil_setBalance", KEYS.operator.address, hex(10**9))
    bank.settle(1)
    assert (Bridge.get_solo().operator_gas_gwei, claimable(bank, KEYS.first)) == (1, 0)
    assert Bridge.get_solo().settlement_problem
    bank.economy.rpc("anvil_setBalance", KEYS.operator.address, hex(10**18))
    bank.settle(1)
    assert (Bridge.get_solo().settlement_problem, claimable(bank, KEYS.first)) == ("", 2 * UNIT)


@pytest.mark.parametrize("key", ["", "0x12", "open sesame", "f" * 64])
def test_settlement_says_that_its_key_is_unusable(bank, settings, key):
    settings.OPERATOR_KEY = key
    bank.index()
    settling.settle(bank.deployment, now=bank.clock.now)
    assert Bridge.get_solo().settlement_problem == "FIF_OPERATOR_KEY is not set to a private key."


def test_a_batch_takes_the_fees_of_the_largest_payers_and_leaves_the_rest_to_the_next(bank, monkeypatch):
    monkeypatch.setattr(batches, "MAX_ENTRIES", 2)
    for tickets, key in enumerate([KEYS.first, KEYS.second, KEYS.third], 1):
        lose(bank, bank.player(key, tickets), tickets, into=FEES)
    assert bank.units(KEYS.third, Kind.FEES) == 3 * UNIT
    bank.settle()
    assert [batch.fee_units for batch in Batch.objects.order_by("number")] == [5 * UNIT, UNIT]
    assert books.balance(FEES) == 0
