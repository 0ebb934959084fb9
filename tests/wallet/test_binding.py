import json
import re
import shutil
import signal

import pytest

from tests.chains import anvil
from tests.contracts.economy import Economy
from tests.servers import accepts, free_port
from tests.site import Site, wait_for
from wallet.amounts import UNIT
from wallet.binding import site_chain
from wallet.chain.client import Chain, ChainError
from wallet.chain.deployment import Deployment
from wallet.models import Binding


def start():
    with site_chain():
        return Binding.objects.get()


def deployment_of(site):
    chain = Chain("http://" + re.search(r"JSON-RPC on (\S+)\.", site.output)[1])
    record = json.loads((site.folder / "data/practice-chain/deployment.json").read_text())
    return Deployment.at(chain, record["launcher"])


@pytest.mark.lengthy
def test_serve_deploys_once_and_its_chain_survives_kill_9_and_leaves_no_orphan(tmp_path):
    with Site(tmp_path) as site:
        first = deployment_of(site)
        port = int(first.chain.host.split(":")[1])
        assert first.chain.read(first.token.functions.balanceOf(first.fund.address)) == 1000 * UNIT
        assert "Paused" in site.fif("guardian", "pause").stdout
        blocks = first.chain.eth.block_number
        site.stop(signal.SIGKILL)
        wait_for(lambda: not accepts(port), "the chain to stop")
        site.start()
        second = deployment_of(site)
        assert (second.addresses, second.chain.eth.block_number) == (first.addresses, blocks)
        assert second.chain.read(second.game.functions.paused())
    assert not accepts(port)

    shutil.rmtree(tmp_path / "data/practice-chain")
    refusal = site.fif("serve", "--port", "0")
    assert refusal.returncode == 1
    assert re.fullmatch(
        r".*This database belongs to chain \d+ .*, but the node is on .* Restore .*\n", refusal.stderr
    )


@pytest.fixture
def bound(db, settings, anvil_chain, tmp_path):
    settings.CHAIN_URL = f"http://{anvil_chain.host}"
    settings.DEPLOYMENT = Economy.deploy(anvil_chain, tmp_path / "first").deployment.launcher
    return start()


def test_a_database_starts_again_on_its_own_deployment_even_with_the_node_down(bound, settings):
    settings.DEPLOYMENT = ""
    assert start().launcher == bound.launcher
    settings.CHAIN_URL = f"http://127.0.0.1:{free_port()}"
    assert start().launcher == bound.launcher


def test_another_deployment_is_refused(bound, settings, anvil_chain, tmp_path):
    settings.DEPLOYMENT = Economy.deploy(anvil_chain, tmp_path / "second").deployment.launcher
    with pytest.raises(ChainError, match=f"belongs to the deployment at {bound.launcher}, not"):
        start()


def test_another_chain_is_refused_even_with_the_same_id(bound, settings):
    url = settings.CHAIN_URL
    with anvil("--timestamp=1800000000") as other:
        settings.CHAIN_URL = f"http://{other.host}"
        with pytest.raises(ChainError, match="which the node does not have"):
            start()
    settings.CHAIN_URL = url
    Binding.objects.update(anchor_hash="0x" + "ab" * 32)
    with pytest.raises(ChainError, match=r"chain 31337 with 0xabababab as block \d+, but the node is on one"):
        start()


def test_practice_and_real_databases_do_not_mix(bound, settings):
    url, settings.CHAIN_URL = settings.CHAIN_URL, ""
    with pytest.raises(ChainError, match="not the practice chain"):
        start()
    Binding.objects.update(is_practice=True)
    settings.CHAIN_URL = url
    with pytest.raises(ChainError, match="belongs to the practice chain"):
        start()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("named", "cause"),
    [("", "Run `fif deploy`"), ("0x12", "FIF_DEPLOYMENT: An address"), ("0x" + "1" * 40, "no deployment at")],
)
def test_a_new_database_needs_a_real_deployment(settings, anvil_chain, named, cause):
    settings.CHAIN_URL, settings.DEPLOYMENT = f"http://{anvil_chain.host}", named
    with pytest.raises(ChainError, match=cause):
        start()
    assert not Binding.objects.exists()
