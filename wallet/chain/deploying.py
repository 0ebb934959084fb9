"""Deploying, in steps that can be interrupted anywhere and taken up again.

The launcher knows how far the work has come. The record on disk only has to lead back to the launcher.
"""

import itertools
import json
import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from eth_account.signers.local import LocalAccount
from eth_typing import ChecksumAddress
from web3.constants import ADDRESS_ZERO
from web3.types import Nonce
from web3.utils.address import get_create_address

from wallet.chain.client import MINING_TIMEOUT_S, Chain, ChainError, NodeDown
from wallet.chain.deployment import CONTRACTS, VERSION, Deployment, version_of
from wallet.chain.parameters import Parameters

# Each contract's name, and its constructor's arguments.
Steps = list[tuple[str, tuple[Any, ...]]]


@dataclass(frozen=True)
class Plan:
    reserve: ChecksumAddress | None  # None: deploy play money
    author: ChecksumAddress
    operator: ChecksumAddress
    guardian: ChecksumAddress
    parameters: Parameters
    watcher: ChecksumAddress | None = None


def record_path(data_folder: Path, chain: Chain) -> Path:
    """The record of this chain's deployment, or a place for one. Development chains share an id."""
    folder, chain_id = data_folder / "deployments", chain.identity.chain_id
    with chain.in_sequence():
        for record in sorted(folder.glob(f"{chain_id}-*.json")):
            if chain.has_code(read_record(record)["launcher"]):
                return record
    places = (folder / f"{chain_id}-{number}.json" for number in itertools.count(1))
    return next(place for place in places if not read_record(place).get("is_mined"))


def recorded_launcher(record: Path) -> ChecksumAddress | None:
    launcher: ChecksumAddress | None = read_record(record).get("launcher")
    return launcher


def deploy(
    chain: Chain,
    deployer: LocalAccount,
    plan: Plan,
    record: Path,
    *,
    report: Callable[[str], None] = lambda _: None,
) -> Deployment:
    wait_until_idle(chain, deployer)
    roles = asdict(plan)
    with chain.in_sequence():
        _check(chain, plan)
        terms = roles.pop("parameters") | roles
        return Deployment.at(chain, launch(chain, deployer, terms, partial(steps_of, plan), record, report))


def launch(
    chain: Chain,
    deployer: LocalAccount,
    terms: dict[str, Any],
    steps_for: Callable[[ChecksumAddress], Steps],
    record: Path,
    report: Callable[[str], None],
) -> ChecksumAddress:
    """Make a launcher, and through it the contracts. `terms` must be the same when it is taken up again."""
    address = _launcher(chain, deployer, terms, steps_for, record)
    if not (recorded := read_record(record)).get("is_mined"):
        _write(record, recorded | {"is_mined": True})
    report(f"Launcher: {address}")
    launcher = chain.contract("Launcher", address).functions
    done = len(chain.read(launcher.created()))
    if done < len(steps := steps_for(address)) and version_of(chain, address) != VERSION:
        raise ChainError(f"{record} records an unfinished deployment of version 1. Delete it to begin anew.")
    for index, (name, arguments) in enumerate(steps):
        if index >= done:
            chain.send(
                launcher.create(index, chain.constructor(name, *arguments).data_in_transaction), deployer
            )
        report(f"{name}: {child(address, index)}")
    return address


def _check(chain: Chain, plan: Plan) -> None:
    """Refuse now what a constructor would refuse half way."""
    parameters = plan.parameters
    if plan.operator == plan.guardian:
        raise ChainError("The guardian must be another key than the operator, whom it guards against.")
    if plan.watcher in (plan.operator, plan.guardian):
        raise ChainError("The watcher must be another key than the operator and the guardian.")
    if max(parameters.quorum_percent, parameters.spending_percent) > 100:
        raise ChainError("A percentage is at most 100.")
    if not (parameters.voting_period_s and parameters.grace_period_s and parameters.daily_cap_units):
        raise ChainError("The voting period, the grace period and the daily cap must be above 0.")
    if plan.reserve is None:
        return
    try:
        decimals = chain.read(chain.contract("PlayCoin", plan.reserve).functions.decimals())
    except NodeDown:
        raise
    except ChainError as error:
        raise ChainError(f"There is no ERC-20 coin at {plan.reserve} on {chain.identity}.") from error
    if not 6 <= decimals <= 18:
        raise ChainError(
            f"The reserve coin must have from 6 to 18 decimals, and {plan.reserve} has {decimals}."
        )


def wait_until_idle(chain: Chain, deployer: LocalAccount) -> None:
    """An interrupted run may have left a step on its way into a block."""
    count, give_up = chain.eth.get_transaction_count, time.monotonic() + MINING_TIMEOUT_S
    with chain.explained():
        while count(deployer.address, "pending") > count(deployer.address, "latest"):
            if time.monotonic() > give_up:
                raise ChainError(
                    f"A transaction of {deployer.address} is still waiting. Speed it up, and try again."
                )
            time.sleep(1)


def _launcher(
    chain: Chain,
    deployer: LocalAccount,
    terms: dict[str, Any],
    steps_for: Callable[[ChecksumAddress], Steps],
    record: Path,
) -> ChecksumAddress:
    wanted = asdict(chain.identity) | {"deployer": deployer.address} | terms
    earlier = read_record(record)
    if earlier and (earlier["chain_id"] != wanted["chain_id"] or chain.has_code(earlier["launcher"])):
        if changed := [name for name in wanted if wanted[name] != earlier.get(name, wanted[name])]:
            raise ChainError(
                f"{record} records a deployment with another {', '.join(changed)}. "
                "Give the same arguments to go on with it, or another --record for a new one."
            )
        return earlier["launcher"]  # type: ignore[no-any-return]
    if earlier.get("is_mined"):
        raise ChainError(
            f"{record} records a deployment that the node does not have. "
            "If the node is on another chain with the same id, give another --record."
        )
    with chain.explained():
        nonce = chain.eth.get_transaction_count(deployer.address, chain.head())
        if chain.eth.get_balance(deployer.address) == 0 and chain.eth.gas_price > 0:
            raise ChainError(f"The deployer, {deployer.address}, has nothing to pay for gas with.")
    address = get_create_address(deployer.address, nonce)
    _write(record, wanted | {"launcher": address})
    chain.send(chain.constructor("Launcher", len(steps_for(address))), deployer, nonce=nonce)
    return address


def steps_of(plan: Plan, launcher: ChecksumAddress) -> Steps:
    first: Steps = [] if plan.reserve else [("PlayCoin", ())]
    reserve = plan.reserve or child(launcher, 0)
    token, ticket, votes, badge, treasury, game, fund = (
        child(launcher, len(first) + index) for index in range(len(CONTRACTS))
    )
    fixed = plan.parameters
    parts = (token, ticket, votes, badge, treasury, fund)
    fund_rules = (
        *(fixed.proposal_threshold_units, fixed.quorum_percent, fixed.quorum_floor_units),
        *(fixed.voting_delay_s, fixed.voting_period_s, fixed.time_lock_s, fixed.grace_period_s),
        fixed.spending_percent,
    )
    arguments = {
        "token": (reserve, plan.author, treasury, fund),
        "ticket": (game, fund),
        "votes": (game,),
        "badge": (game,),
        "treasury": (
            token,
            plan.author,
            fund,
            fixed.share_cap,
            fixed.share_base_units,
            fixed.share_step_units,
        ),
        "game": (
            parts,
            plan.author,
            (plan.operator, plan.guardian, plan.watcher or ADDRESS_ZERO),
            fixed.batch_delay_s,
            fixed.large_batch_delay_s,
            fixed.daily_cap_units,
        ),
        "fund": (votes, game, fund_rules, fixed.payout_percent),
    }
    return first + [(name, arguments[role]) for role, name in CONTRACTS.items()]


def child(launcher: ChecksumAddress, index: int) -> ChecksumAddress:
    return get_create_address(launcher, Nonce(index + 1))  # A contract's nonce starts at 1.


def read_record(record: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(record.read_bytes())
        _ = content["launcher"], content["chain_id"]
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ChainError(f"{record} cannot be read as the record of a deployment.") from error
    return content


def _write(record: Path, content: dict[str, Any]) -> None:
    record.parent.mkdir(parents=True, exist_ok=True)
    draft = record.with_name(f"{record.name}.draft")
    with draft.open("w") as file:
        json.dump(content, file, indent=2)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(record)
