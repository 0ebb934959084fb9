"""Contracts that exist only for tests, compiled when first needed."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.contracts.economy import KEYS

SOURCES = Path(__file__).with_name("contracts") / "mocks"
CONTRACTS = Path(__file__).parents[1] / "contracts"
VRF_MOCK = "@chainlink/contracts/src/v0.8/vrf/mocks/VRFCoordinatorV2_5Mock.sol"
COMPILE = """
import { readFileSync } from "node:fs";
import { compile, SETTINGS } from "./compile.js";
const [sources, settings] = JSON.parse(readFileSync(0, "utf8"));
Object.assign(SETTINGS, settings);
console.log(JSON.stringify(compile(sources)));
"""


@pytest.fixture(scope="session")
def mock(program):
    """`mock(chain, "Name", *arguments)` deploys one of tests/contracts/mocks, and returns the contract."""
    return _deployer(program("node"), {path.name: path.read_text() for path in SOURCES.glob("*.sol")})


@pytest.fixture(scope="session")
def chainlink(program):
    """The same, for Chainlink's own `VRFCoordinatorV2_5Mock`. It compiles far sooner without the IR."""
    return chainlink_deployer(program("node"))


def chainlink_deployer(node):
    path = CONTRACTS / "node_modules" / VRF_MOCK
    return _deployer(node, {VRF_MOCK: path.read_text() if path.exists() else ""}, viaIR=False)


def _deployer(node, sources, **settings):
    if not ((CONTRACTS / "node_modules/solc").is_dir() and all(sources.values())):
        pytest.skip("needs solc and Chainlink's contracts: run `npm ci` in contracts/")
    given = json.dumps([sources, settings])
    output = subprocess.check_output(
        [node, "--input-type=module", "--eval", COMPILE], input=given, cwd=CONTRACTS, text=True, timeout=120
    )
    built = json.loads(output)

    def deploy(chain, name, *arguments):
        receipt = chain.send(chain.eth.contract(**built[name]).constructor(*arguments), KEYS.stranger)
        return chain.eth.contract(receipt["contractAddress"], abi=built[name]["abi"])

    return deploy
