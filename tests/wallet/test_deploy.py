import io
import json
import sys

import pytest
from django.core.management import CommandError, call_command
from eth_account import Account

from tests.chains import anvil
from tests.contracts.economy import KEYS, plan, refused
from tests.servers import free_port
from wallet.chain.client import Chain, ChainError
from wallet.chain.deploying import deploy, recorded_launcher
from wallet.chain.deployment import Deployment


@pytest.fixture
def fif_deploy(anvil_chain, tmp_path, monkeypatch):
    monkeypatch.setenv("FIF_DEPLOYER_KEY", KEYS.deployer.key.hex())

    def run(*more, chain=anvil_chain):
        roles = [
            f"--{role}={getattr(KEYS, role).address.lower()}" for role in ("author", "operator", "guardian")
        ]
        where = [f"--url=http://{chain.host}", f"--record={tmp_path}/record.json"]
        output = io.StringIO()
        call_command("deploy", *where, "--reserve=play", *roles, *more, stdout=output)
        return Deployment.at(chain, output.getvalue().partition("FIF_DEPLOYMENT=")[2].strip())

    return run


def sent(chain):
    return chain.eth.get_transaction_count(KEYS.deployer.address)


def test_deploying_sets_the_roles_and_parameters_and_leaves_the_deployer_none(fif_deploy):
    deployment = fif_deploy("--daily-cap=2,5", "--batch-delay=60")
    chain, game = deployment.chain, deployment.game.functions
    roles = [chain.read(role()) for role in (game.author, game.operator, game.guardian)]
    assert roles == [KEYS.author.address, KEYS.operator.address, KEYS.guardian.address]
    assert (chain.read(game.dailyCap()), chain.read(game.batchDelay())) == (2_500_000, 60)
    with refused("OnlyDeployer"):
        chain.send(chain.contract("Launcher", deployment.launcher).functions.create(8, b"\0"), KEYS.deployer)


def test_deploying_again_sends_nothing_and_other_arguments_are_named(fif_deploy, anvil_chain):
    first, before = fif_deploy(), sent(anvil_chain)
    assert fif_deploy().addresses == first.addresses
    with pytest.raises(CommandError, match="another daily_cap_units"):
        fif_deploy("--daily-cap=5")
    assert sent(anvil_chain) == before


@pytest.mark.parametrize("after_sending", [False, True])
def test_a_deployment_interrupted_at_every_step_still_sends_each_once(anvil_chain, tmp_path, after_sending):
    class Interrupted(Chain):
        steps_left = 0

        def send(self, *arguments, **options):
            if after_sending or self.steps_left:
                super().send(*arguments, **options)
            if not self.steps_left:
                raise KeyboardInterrupt
            self.steps_left -= 1

    chain, record, before = (
        Interrupted(f"http://{anvil_chain.host}"),
        tmp_path / "record.json",
        sent(anvil_chain),
    )
    for attempt in range(9):
        chain.steps_left = int(attempt > 0 and not after_sending)
        with pytest.raises(KeyboardInterrupt):
            deploy(chain, KEYS.deployer, plan(), record)
        if attempt == 4:
            with pytest.raises(ChainError, match="unfinished"):
                Deployment.at(anvil_chain, recorded_launcher(record))
    deployment = deploy(anvil_chain, KEYS.deployer, plan(), record)
    assert sent(anvil_chain) == before + 9
    assert anvil_chain.read(deployment.fund.functions.game()) == deployment.game.address


def test_only_a_reserve_coin_with_6_to_18_decimals_is_taken(fif_deploy, anvil_chain, mock):
    wrong, right = mock(anvil_chain, "WithDecimals", 2).address, mock(anvil_chain, "NoBoolean").address
    before = sent(anvil_chain)
    for reserve, cause in [(wrong, "18 decimals, and 0x.* has 2"), (KEYS.first.address, "no ERC-20 coin")]:
        with pytest.raises(CommandError, match=cause):
            fif_deploy(f"--reserve={reserve}")
    with pytest.raises(CommandError, match="what protects it"):
        fif_deploy(f"--reserve={right}", "--batch-delay=0")
    assert sent(anvil_chain) == before
    deployment = fif_deploy(f"--reserve={right}")
    assert (deployment.reserve.address, deployment.play_money) == (right, False)


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        (f"--guardian={KEYS.operator.address}", "another key than the operator"),
        ("--author=0x1234", "40 hexadecimal digits"),
        ("--daily-cap=1,000", "thousands or decimals"),
        ("--quorum-percent=101", "at most 100"),
        ("--voting-period=0", "above 0"),
        ("--url=localhost:8545", "begins with http"),
        ("--key-file=nowhere", "Cannot read nowhere"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_sent(fif_deploy, anvil_chain, argument, cause):
    before = sent(anvil_chain)
    with pytest.raises(CommandError, match=cause):
        fif_deploy(argument)
    assert sent(anvil_chain) == before


def test_a_dead_node_is_named_without_the_secret_in_its_address(fif_deploy):
    with pytest.raises(CommandError, match=r"^The node at 127.0.0.1:\d+ does not answer.$"):
        fif_deploy(f"--url=http://user:secret@127.0.0.1:{free_port()}/v3/secret")


def test_a_bad_or_empty_key_is_explained(fif_deploy, monkeypatch):
    for key, cause in [("0xabc", "No usable key"), (Account.create().key.hex(), "nothing to pay for gas")]:
        monkeypatch.setenv("FIF_DEPLOYER_KEY", key)
        with pytest.raises(CommandError, match=cause):
            fif_deploy()


def test_the_key_may_be_in_a_keystore(fif_deploy, tmp_path, monkeypatch):
    keystore = tmp_path / "keystore.json"
    keystore.write_text(
        json.dumps(Account.encrypt(KEYS.first.key, "open sesame", kdf="pbkdf2", iterations=1))
    )
    monkeypatch.setattr("wallet.management.base.getpass", lambda prompt: "open sesame")
    fif_deploy(f"--key-file={keystore}")
    assert json.loads((tmp_path / "record.json").read_text())["deployer"] == KEYS.first.address


def test_a_chain_with_long_extra_data_works(fif_deploy, anvil_chain, monkeypatch):
    request = type(anvil_chain.web3.provider).make_request

    def as_proof_of_authority(provider, method, params):
        response = request(provider, method, params)
        if method == "eth_getBlockByNumber":
            response["result"]["extraData"] = "0x" + "ab" * 97
        return response

    monkeypatch.setattr(type(anvil_chain.web3.provider), "make_request", as_proof_of_authority)
    assert fif_deploy().play_money


def test_a_record_of_another_chain_is_not_overwritten(fif_deploy):
    fif_deploy()
    with anvil("--chain-id=5") as other, pytest.raises(CommandError, match="another chain_id"):
        fif_deploy(chain=other)


def test_web3_has_not_raised_the_recursion_limit():
    assert sys.getrecursionlimit() < 10_000
