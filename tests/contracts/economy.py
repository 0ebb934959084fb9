"""A deployment with a cast of funded keys, and short ways to use it."""

import hashlib
import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from eth_account import Account
from web3.contract.contract import ContractFunctions

from wallet.amounts import UNIT
from wallet.chain.client import Reverted
from wallet.chain.deploying import Plan, deploy, steps_of
from wallet.chain.deployment import Deployment
from wallet.chain.parameters import Parameters

NAMES = ("deployer", "author", "operator", "guardian", "first", "second", "third", "stranger", "watcher")
KEYS = SimpleNamespace(**{name: Account.from_key(hashlib.sha256(name.encode()).digest()) for name in NAMES})
FUNDED = [key.address for key in vars(KEYS).values()]


def plan(reserve=None, **parameters):
    """Nearly every batch of a test is large, and every payment has few votes. So those rules are off."""
    fixed = Parameters(**{"large_batch_delay_s": 0, "payout_percent": 100_000} | parameters)
    roles = KEYS.author.address, KEYS.operator.address, KEYS.guardian.address
    return Plan(reserve, *roles, fixed, KEYS.watcher.address)


def released(name):
    shown = subprocess.run(
        ["git", "show", f"1872c88:contracts/build/{name}.json"],
        cwd=Path(__file__).parent,
        capture_output=True,
    )
    if shown.returncode:
        pytest.skip("needs the git history")
    return json.loads(shown.stdout)


@contextmanager
def refused(error):
    with pytest.raises(Reverted) as caught:
        yield caught
    assert caught.value.name == error


class Economy:
    reserve: ContractFunctions
    token: ContractFunctions
    ticket: ContractFunctions
    votes: ContractFunctions
    badge: ContractFunctions
    treasury: ContractFunctions
    game: ContractFunctions
    fund: ContractFunctions

    def __init__(self, deployment):
        self.deployment = deployment
        self.chain = deployment.chain
        self.read = self.chain.read
        self.send = self.chain.send
        self.at = SimpleNamespace(**deployment.addresses)
        for role in deployment.addresses:
            setattr(self, role, getattr(deployment, role).functions)

    @classmethod
    def deploy(cls, chain, folder, reserve=None, **parameters):
        return cls(deploy(chain, KEYS.deployer, plan(reserve, **parameters), folder / "deployment.json"))

    @classmethod
    def deploy_version_1(cls, chain, folder, **parameters):
        """With the first release's build, from the git history."""
        wanted = plan(**parameters)
        receipt = chain.send(chain.eth.contract(**released("Launcher")).constructor(8), KEYS.deployer)
        launcher = chain.contract("Launcher", receipt["contractAddress"])
        for index, (name, arguments) in enumerate(steps_of(wanted, launcher.address)):
            if name == "Game":
                parts, author, (operator, guardian, _), delay_s, _, cap_units = arguments
                arguments = parts, author, operator, guardian, delay_s, cap_units
            made = chain.eth.contract(**released(name)).constructor(
                *arguments[: 3 if name == "Fund" else None]
            )
            chain.send(launcher.functions.create(index, made.data_in_transaction), KEYS.deployer)
        return cls(Deployment.at(chain, launcher.address))

    def rpc(self, method, *params):
        return self.chain.web3.manager.request_blocking(method, list(params))

    def wait(self, seconds):
        self.rpc("evm_increaseTime", seconds)
        self.rpc("evm_mine")

    @contextmanager
    def restored(self):
        snapshot = self.rpc("evm_snapshot")
        try:
            yield self
        finally:
            self.rpc("evm_revert", snapshot)

    def now(self):
        return self.chain.eth.get_block("latest")["timestamp"]

    def balances(self, coin, *holders):
        """Holders are keys or addresses."""
        return [self.read(coin.balanceOf(getattr(holder, "address", holder))) for holder in holders]

    @contextmanager
    def gains(self, coin, *holders):
        """Gives a list that, after the block, says how much each holder's balance rose in it."""
        before, gained = self.balances(coin, *holders), []
        yield gained
        gained += [new - old for new, old in zip(self.balances(coin, *holders), before, strict=True)]

    @property
    def fee_takers(self):
        return KEYS.author.address, self.at.treasury, self.at.fund

    def permit(self, key, units, deadline):
        """The (v, r, s) with which `key` lets the Game take `units` of its tokens."""
        kinds = {"owner": "address", "spender": "address"} | dict.fromkeys(
            ("value", "nonce", "deadline"), "uint256"
        )
        values = (key.address, self.at.game, units, self.read(self.token.nonces(key.address)), deadline)
        signed = key.sign_typed_data(
            {
                "name": "FIF Token",
                "version": "1",
                "chainId": self.chain.identity.chain_id,
                "verifyingContract": self.at.token,
            },
            {"Permit": [{"name": name, "type": kind} for name, kind in kinds.items()]},
            dict(zip(kinds, values, strict=True)),
        )
        return signed.v, signed.r.to_bytes(32), signed.s.to_bytes(32)

    def give_shares(self, key, shares):
        cost = self.read(self.treasury.costOf(shares))
        self.give_tokens(key, cost)
        self.send(self.token.approve(self.at.treasury, cost), key)
        return self.send(self.treasury.buy(shares, cost), key)

    def give_votes(self, key, claimed_units):
        self.win(key, claimed_units)
        self.send(self.game.claim(key.address), key)
        self.wait(2)  # A proposal counts the votes of the second before it.

    def donate(self, address, units):
        self.give_tokens(KEYS.stranger, units)
        self.send(self.token.transfer(address, units), KEYS.stranger)

    def give_tokens(self, key, units):
        price = units * self.deployment.reserve_scale
        while self.read(self.reserve.balanceOf(key.address)) < price:
            self.send(self.reserve.faucet(key.address), key)
        self.send(self.reserve.approve(self.at.token, price), key)
        self.send(self.token.mint(key.address, units), key)

    def give_tickets(self, key, units):
        self.give_tokens(key, units)
        self.send(self.token.approve(self.at.game, units), key)
        self.send(self.game.buy(units), key)

    def batch(self, burns=(), rewards=(), fees=0, number=None):
        """Burns are (address, units); rewards are (address, units, wins, best score)."""
        number = self.read(self.game.nextBatch()) if number is None else number
        return (number, list(burns), list(rewards), fees, bytes(32))

    def settle(self, *arguments, **options):
        batch = self.batch(*arguments, **options)
        self.send(self.game.settle(batch), KEYS.operator)
        return batch

    def win(self, key, units=20 * UNIT, *, wins=1, best_score=0):
        """Make `units` claimable by `key`, out of their own tickets."""
        self.give_tickets(key, units)
        batch = self.settle([(key.address, units)], [(key.address, units, wins, best_score)])
        if delay_s := self.read(self.game.batchDelay()):
            self.wait(delay_s)
            self.send(self.game.release(batch), KEYS.stranger)
