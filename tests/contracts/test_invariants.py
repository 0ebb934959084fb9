import json
import subprocess
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.chains import NODE_MODULES
from tests.contracts.driver import MismatchError, deploy_small
from tests.contracts.machine import EconomyMachine
from wallet.chain.artifacts import artifact

ACTIONS = {
    *("mint", "redeem", "transfer", "approve", "buy", "buy_with_permit"),
    *("settle", "release", "strike", "pause", "unpause", "replace_operator", "claim", "claim_and_buy"),
    *("buy_shares", "transfer_shares", "withdraw", "propose", "vote", "queue", "execute", "cancel"),
    *("replace_watcher", "keep_alive", "wind_down", "refund", "sweep", "delegate"),
}
COMPILE_GAME = """
import { readFileSync } from "node:fs";
import { compile } from "./compile.js";
console.log(JSON.stringify(compile(JSON.parse(readFileSync(0, "utf8")), { only: ["Game.sol"] }).Game));
"""


def explore(economy, *, histories, steps, thorough=True, number=0):
    """Count the actions that succeeded and the errors that were given. Shrinking would take minutes."""
    tally = Counter()
    run_state_machine_as_test(
        seed(number)(lambda: EconomyMachine(economy, tally, thorough=thorough)),
        settings=settings(
            max_examples=histories,
            stateful_step_count=steps,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
    return tally


@pytest.mark.lengthy
def test_long_histories_on_anvil_follow_the_model(anvil_chain, tmp_path):
    economy, tally = deploy_small(anvil_chain, tmp_path), Counter()
    # Hypothesis also draws on constants in the source, so any edit may change what one seed reaches.
    for number in range(4):
        tally += explore(economy, histories=12, steps=50, number=number)
        if tally.keys() >= ACTIONS:
            break
    print(sorted(tally.items()))
    assert ACTIONS - tally.keys() == set()


@pytest.mark.lengthy
def test_short_histories_on_the_practice_chain_follow_the_model(practice_chain, tmp_path):
    tally = explore(deploy_small(practice_chain, tmp_path), histories=4, steps=20, thorough=False)
    print(sorted(tally.items()))


@pytest.mark.lengthy
def test_a_broken_fee_split_is_caught(anvil_chain, tmp_path, monkeypatch):
    """The author gets a thousandth that is the Treasury's. The sum is right, so everything stays solvent."""
    contracts = NODE_MODULES.parent
    sources = {path.name: path.read_text() for path in (contracts / "src").glob("*.sol")}
    for right, wrong in (
        ("AUTHOR_PARTS = 20", "AUTHOR_PARTS = 21"),
        ("TREASURY_PARTS = 42", "TREASURY_PARTS = 41"),
    ):
        assert right in sources["FeePayer.sol"]
        sources["FeePayer.sol"] = sources["FeePayer.sol"].replace(right, wrong)
    command = ["node", "--input-type=module", "--eval", COMPILE_GAME]
    built = subprocess.check_output(command, input=json.dumps(sources), cwd=contracts, text=True, timeout=300)
    monkeypatch.setitem(artifact("Game"), "bytecode", json.loads(built)["bytecode"])

    with pytest.raises(MismatchError) as caught:
        explore(deploy_small(anvil_chain, tmp_path), histories=20, steps=30)

    assert caught.value.action in ("claim", "claim_and_buy", "release")
    due, paid = caught.value.differences["token", "balanceOf", "author"]
    assert paid > due
