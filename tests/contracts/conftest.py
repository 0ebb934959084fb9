import pytest

from tests.contracts.economy import Economy


@pytest.fixture(scope="session")
def deployed(chain, tmp_path_factory):
    return Economy.deploy(chain, tmp_path_factory.mktemp("deployment"))


@pytest.fixture
def economy(deployed):
    """A deployment with the default parameters, put back as it was after the test."""
    snapshot = deployed.rpc("evm_snapshot")
    yield deployed
    deployed.rpc("evm_revert", snapshot)
