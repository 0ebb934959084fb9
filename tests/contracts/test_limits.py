import pytest

from tests.contracts.economy import KEYS, Economy
from tests.contracts.proposals import crowd
from wallet.amounts import UNIT

TRANSACTION_GAS_LIMIT = 2**24  # EIP-7825


@pytest.fixture(scope="session")
def deployed_with_a_crowd(chain, tmp_path_factory):
    economy = Economy.deploy(chain, tmp_path_factory.mktemp("deployment"))
    return economy, crowd(economy, economy.read(economy.game.MAX_ENTRIES()), 2 * UNIT)


@pytest.fixture
def crowded(deployed_with_a_crowd):
    """A deployment, and as many players as a batch can hold, with two tickets each."""
    economy, players = deployed_with_a_crowd
    with economy.restored():
        yield economy, players


def settle(economy, players, burnt_units):
    burns = [(player, burnt_units) for player in players]
    batch = economy.batch(burns, [(player, UNIT // 2, 1, 1_234_567) for player in players], UNIT)
    return batch, economy.send(economy.game.settle(batch), KEYS.operator)["gasUsed"]


def test_each_contract_is_within_24_576_bytes(economy):
    for role, address in (economy.deployment.addresses | {"launcher": economy.deployment.launcher}).items():
        assert 0 < len(economy.chain.eth.get_code(address)) <= 24_576, role


def test_a_batch_for_100_new_players_costs_under_5_million_gas(crowded):
    economy, players = crowded
    # Each keeps a ticket, because emptying a balance would earn a refund.
    batch, settling_gas = settle(economy, players[:100], UNIT)
    economy.wait(3600)
    assert settling_gas + economy.send(economy.game.release(batch), KEYS.stranger)["gasUsed"] < 5_000_000


def test_a_batch_for_100_new_players_costs_under_5_million_gas_with_no_delay(undelayed):
    _, gas = settle(undelayed, crowd(undelayed, 100, 2 * UNIT), UNIT)
    assert gas < 5_000_000


def test_the_longest_batch_can_be_struck_in_one_transaction(crowded):
    economy, players = crowded
    batch, _ = settle(economy, players, 2 * UNIT)
    assert economy.send(economy.game.strike(batch), KEYS.guardian)["gasUsed"] < TRANSACTION_GAS_LIMIT
    assert economy.read(economy.ticket.totalSupply()) == len(players) * 2 * UNIT
    assert economy.balances(economy.ticket, players[0], players[-1]) == [2 * UNIT] * 2
