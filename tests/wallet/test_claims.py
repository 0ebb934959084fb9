from datetime import timedelta

import pytest
from web3.exceptions import Web3RPCError

from tests.contracts.economy import KEYS
from tests.wallet.pots import claimable, lose, win
from wallet.amounts import UNIT
from wallet.bridge import claims, outbox
from wallet.chain.client import Chain, Reverted
from wallet.models import Bridge, Claim, Kind, Outgoing, Reward


def win_with_a_claim(bank):
    lose(bank, bank.player(KEYS.first, 20), 20)
    win(bank, bank.player(KEYS.second), 10)
    claims.order(Reward.objects.get().pk, now=bank.clock.now)


def test_the_operator_claims_once_and_only_after_the_batchs_delay(open_bank):
    bank = open_bank(batch_delay_s=3600)
    win_with_a_claim(bank)
    bank.settle(3)
    assert (Claim.objects.get().tries, bank.units(KEYS.second, Kind.TOKENS)) == (0, 0)
    bank.economy.rpc("evm_increaseTime", 3601)
    bank.economy.rpc("evm_mine")
    bank.settle(4)
    assert (bank.units(KEYS.second, Kind.TOKENS), Claim.objects.get().due_at) == (9_180_000, None)
    assert Outgoing.objects.exclude(claim=None).count() == 1
    bank.assert_audit_passes()


def test_a_held_reward_is_not_claimed(bank):
    win_with_a_claim(bank)
    Reward.objects.update(held=True)
    bank.settle(3)
    assert (Claim.objects.get().tries, bank.units(KEYS.second, Kind.TOKENS)) == (0, 0)


@pytest.mark.parametrize("failure", ["reverts", "is refused by the node"])
def test_a_failing_claim_holds_up_no_batch_and_is_tried_again_later(bank, monkeypatch, failure):
    prepare, broadcast = Chain.prepare, outbox.broadcast

    def revert(chain, call, *arguments, **options):
        if call.fn_name == "claim":
            raise Reverted("Error", {})
        return prepare(chain, call, *arguments, **options)

    def refuse(chain, outgoing):
        if outgoing.claim_id:
            raise Web3RPCError("not allowed")
        broadcast(chain, outgoing)

    win_with_a_claim(bank)
    with monkeypatch.context() as patch:
        patch.setattr(
            *((Chain, "prepare", revert) if failure == "reverts" else (outbox, "broadcast", refuse))
        )
        bank.settle(1)
        win(bank, bank.player(KEYS.third), 5)
        bank.settle(1)
        assert claimable(bank, KEYS.third) == 5 * UNIT
        bank.settle(3)
    claim = Claim.objects.get()
    assert (claim.due_at, Bridge.get_solo().settlement_problem) == (
        bank.clock.now + timedelta(seconds=30),
        "",
    )
    assert claim.problem
    bank.clock.move(seconds=30)
    bank.settle(1)
    assert bank.units(KEYS.second, Kind.TOKENS) == 9_180_000
