from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import KEYS, refused
from wallet.chain.artifacts import artifact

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
