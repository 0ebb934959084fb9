from dataclasses import asdict

import pytest

from tests.contracts.economy import Economy
from wallet.chain.parameters import PRACTICE


@pytest.fixture(scope="session", params=[pytest.param("practice", marks=pytest.mark.lengthy), "anvil"])
def chain(request):
    return request.getfixturevalue(f"{request.param}_chain")


@pytest.fixture(scope="session")
def deployed(chain, tmp_path_factory):
    return Economy.deploy(chain, tmp_path_factory.mktemp("deployment"))


@pytest.fixture
def economy(deployed):
    """A deployment with the default parameters, put back as it was after the test."""
    snapshot = deployed.rpc("evm_snapshot")
    yield deployed
    deployed.rpc("evm_revert", snapshot)


@pytest.fixture(scope="session")
def deployed_for_practice(chain, tmp_path_factory):
    return Economy.deploy(chain, tmp_path_factory.mktemp("deployment"), **asdict(PRACTICE))


@pytest.fixture
def undelayed(deployed_for_practice):
    """Like `economy`, with the practice chain's parameters: batches have no delay."""
    with deployed_for_practice.restored() as economy:
        yield economy
