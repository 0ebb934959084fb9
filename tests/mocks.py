"""Contracts that exist only for tests, compiled when first needed."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.contracts.economy import KEYS

SOURCES = Path(__file__).with_name("contracts") / "mocks"
CONTRACTS = Path(__file__).parents[1] / "contracts"
COMPILE = """
import { readFileSync } from "node:fs";
import { compile } from "./compile.js";
console.log(JSON.stringify(compile(JSON.parse(readFileSync(0, "utf8")))));
"""


@pytest.fixture(scope="session")
def mock(program):
    """`mock(chain, "Name", *arguments)` deploys one of tests/contracts/mocks, and returns the contract."""
    node = program("node")
    if not (CONTRACTS / "node_modules/solc").is_dir():
        pytest.skip("needs solc: run `npm ci` in contracts/")
    sources = json.dumps({path.name: path.read_text() for path in SOURCES.glob("*.sol")})
    output = subprocess.check_output(
        [node, "--input-type=module", "--eval", COMPILE], input=sources, cwd=CONTRACTS, text=True, timeout=120
    )
    built = json.loads(output)

    def deploy(chain, name, *arguments):
        receipt = chain.send(chain.eth.contract(**built[name]).constructor(*arguments), KEYS.stranger)
        return chain.eth.contract(receipt["contractAddress"], abi=built[name]["abi"])

    return deploy
