"""The two nodes that the contracts are tested on."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.contracts.economy import FUNDED
from tests.servers import accepts, free_port, running
from tests.site import wait_for
from wallet.chain.client import Chain
from wallet.practice.process import PracticeNode

NODE_MODULES = Path(__file__).parents[1] / "contracts/node_modules"


@contextmanager
def anvil(*options, port=None, hardfork="cancun"):
    # The program itself: the launcher that npm puts on the path would outlive a signal.
    program = next(NODE_MODULES.glob("@foundry-rs/anvil-*/bin/anvil"), None)
    if program is None:
        pytest.skip("needs anvil: install Node, and run `npm ci` in contracts/")
    port = port or free_port()
    command = [program, "--port", str(port), "--hardfork", hardfork, "--quiet", *options]
    # Its old states can take gigabytes, and it would leave them in the home folder.
    with TemporaryDirectory(prefix="fif-anvil-") as states, running([*command, "--cache-path", states]):
        wait_for(lambda: accepts(port), "anvil")
        chain = Chain(f"http://127.0.0.1:{port}")
        for address in FUNDED:
            chain.web3.manager.request_blocking("anvil_setBalance", [address, hex(10**22)])
        yield chain


@contextmanager
def practice(folder):
    with PracticeNode(folder, funded=FUNDED, controllable=True) as node:
        yield Chain(node.url)


@pytest.fixture(scope="session")
def anvil_chain():
    with anvil() as chain:
        yield chain


@pytest.fixture(scope="session")
def practice_chain(tmp_path_factory):
    with practice(tmp_path_factory.mktemp("chain")) as chain:
        yield chain


@pytest.fixture(scope="session", params=["practice", "anvil"])
def chain(request):
    return request.getfixturevalue(f"{request.param}_chain")
