from eth_utils.abi import abi_to_signature, get_abi_output_types
from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import KEYS, refused, released
from wallet.chain.artifacts import artifact
from wallet.chain.deployment import CONTRACTS

CODE = artifact("PlayCoin")["bytecode"]


def test_a_whole_deployment_leaves_the_deployer_no_power(economy):
    launcher = economy.chain.contract("Launcher", economy.deployment.launcher)
    assert economy.read(launcher.functions.deployer()) == ADDRESS_ZERO
    with refused("OnlyDeployer"):
        economy.send(launcher.functions.create(len(economy.deployment.addresses), CODE), KEYS.deployer)
    for role, address in economy.deployment.addresses.items():
        code = economy.chain.eth.get_code(address)
        for maker in (KEYS.deployer.address, launcher.address):
            assert bytes.fromhex(maker[2:]) not in code, role


def test_only_the_deployer_takes_each_step_once_and_in_order(economy):
    address = economy.send(economy.chain.constructor("Launcher", 2), KEYS.deployer)["contractAddress"]
    launcher = economy.chain.contract("Launcher", address).functions
    with refused("OnlyDeployer"):
        economy.send(launcher.create(0, CODE), KEYS.stranger)
    economy.send(launcher.create(0, CODE), KEYS.deployer)
    for index in (0, 2):
        with refused("WrongStep"):
            economy.send(launcher.create(index, CODE), KEYS.deployer)


def test_on_arbitrum_the_first_block_is_that_chains_own(anvil_chain, mock):
    def first_block():
        made = anvil_chain.send(anvil_chain.constructor("Launcher", 2), KEYS.deployer)
        launcher = anvil_chain.contract("Launcher", made["contractAddress"])
        return anvil_chain.read(launcher.functions.firstBlock()), made["blockNumber"]

    ask, precompile = anvil_chain.web3.manager.request_blocking, f"0x{100:040x}"
    assert len(set(first_block())) == 1
    ask(
        "anvil_setCode",
        [precompile, anvil_chain.eth.get_code(mock(anvil_chain, "ArbSys").address).to_0x_hex()],
    )
    try:
        assert first_block()[0] == 300_000_000
    finally:
        ask("anvil_setCode", [precompile, "0x"])


def test_version_2_only_adds_to_the_interface_of_version_1():
    def interface(built):
        parts = (each for each in built["abi"] if "name" in each)
        return {
            (abi_to_signature(each), *get_abi_output_types(each))
            if "outputs" in each
            else (abi_to_signature(each),)
            for each in parts
        }

    for name in ("Launcher", *CONTRACTS.values()):
        assert interface(released(name)) <= interface(artifact(name)), name
