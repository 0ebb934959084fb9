import pytest

from tests.arcade.conftest import _same_games_each_time, arcade, arcade_on_chain  # noqa: F401
from tests.potato.vrf import Vrf
from tests.tournaments.conftest import arena  # noqa: F401


@pytest.fixture(scope="session")
def vrf(anvil_chain, _deployed_once, chainlink, tmp_path_factory):
    """Beside the deployment of `bank`."""
    economy, _ = _deployed_once(anvil_chain, batch_delay_s=0)
    return Vrf(economy, chainlink, tmp_path_factory.mktemp("hands"))
