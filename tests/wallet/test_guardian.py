import io

import pytest
from django.core.management import CommandError, call_command

from tests.contracts.economy import KEYS, Economy, refused
from wallet.amounts import UNIT
from wallet.chain.parameters import DAY_S

PLAYER, THIEF = KEYS.first.address, KEYS.stranger.address


@pytest.fixture
def economy(anvil_chain, tmp_path):
    return Economy.deploy(anvil_chain, tmp_path, quorum_floor_units=UNIT, proposal_threshold_units=UNIT)


@pytest.fixture
def guardian(economy, monkeypatch):
    def run(*arguments, key=KEYS.guardian):
        monkeypatch.setenv("FIF_GUARDIAN_KEY", key.key.hex())
        where = [f"--url=http://{economy.chain.host}", f"--deployment={economy.deployment.launcher}"]
        output = io.StringIO()
        call_command("guardian", *where, *arguments, stdout=output)
        return output.getvalue()

    return run


def test_a_thiefs_batches_are_struck_and_the_honest_one_still_pays(economy, guardian):
    economy.give_tickets(KEYS.first, 50 * UNIT)
    honest = economy.settle([(PLAYER, 10 * UNIT)], [(PLAYER, 10 * UNIT, 1, 0)])
    economy.settle([(PLAYER, 40 * UNIT)])
    economy.settle(rewards=[(THIEF, 40 * UNIT, 0, 0)])
    assert "Batch 3 burnt 0, and pays 40 in rewards" in guardian("status")

    guardian("strike", "2")
    guardian("replace-operator", KEYS.second.address)
    assert "paused" in guardian("status")
    guardian("unpause")

    assert "Pending batches: 1\nBatch 1 " in guardian("status")
    assert economy.read(economy.ticket.balanceOf(PLAYER)) == 40 * UNIT
    with refused("OnlyOperator"):
        economy.settle()
    economy.wait(3600)
    economy.send(economy.game.release(honest), KEYS.stranger)
    assert [economy.read(economy.game.winnings(address))[0] for address in (PLAYER, THIEF)] == [10 * UNIT, 0]


def test_refusals_say_why(economy, guardian):
    economy.win(KEYS.first)
    for arguments, key, cause in [
        (["pause"], KEYS.operator, "not the guardian's"),
        (["unpause"], KEYS.guardian, "not paused"),
        (["strike", "2"], KEYS.guardian, "no batch 2"),
        (["cancel", "7"], KEYS.guardian, "no proposal 7"),
        (["replace-operator", KEYS.guardian.address], KEYS.guardian, "different keys"),
        (["accept"], KEYS.stranger, "not been offered"),
    ]:
        with pytest.raises(CommandError, match=cause):
            guardian(*arguments, key=key)
    assert not economy.read(economy.game.paused())
    with pytest.raises(CommandError, match="already released"):
        guardian("strike", "1")


def test_a_proposal_is_cancelled_by_its_id_during_its_time_lock(economy, guardian):
    economy.win(KEYS.first)
    economy.send(economy.game.claim(PLAYER), KEYS.first)
    economy.wait(10)
    contents = [economy.at.fund], [0], [economy.deployment.fund.encode_abi("payTokens", [PLAYER, 1])]
    named = (*contents, economy.chain.web3.keccak(text="Pay mé"))
    economy.send(economy.fund.propose(*contents, "Pay mé"), KEYS.first)
    proposal = economy.read(economy.fund.hashProposal(*named))
    economy.wait(DAY_S + 10)
    economy.send(economy.fund.castVote(proposal, 1), KEYS.first)
    with pytest.raises(CommandError, match="only while it is queued"):
        guardian("cancel", str(proposal))
    economy.wait(7 * DAY_S)
    economy.send(economy.fund.queue(*named), KEYS.first)
    guardian("cancel", hex(proposal))
    economy.wait(2 * DAY_S + 10)
    with refused("GovernorUnexpectedProposalState"):
        economy.send(economy.fund.execute(*named), KEYS.first)


def test_the_guardians_place_can_be_handed_on(guardian):
    guardian("offer", KEYS.second.address)
    guardian("accept", key=KEYS.second)
    assert "Paused" in guardian("pause", key=KEYS.second)
    with pytest.raises(CommandError, match="not the guardian's"):
        guardian("unpause")
