"""The practice chain has no Chainlink, so there the site answers its own requests."""

from eth_typing import ChecksumAddress
from web3.contract import Contract

from engine import entropy
from wallet.chain.client import Chain
from wallet.practice.keys import alone, practice_key

CONTRACT = "PracticeCoordinator"


def deploy(chain: Chain) -> ChecksumAddress:
    """The caller holds `alone`."""
    address = chain.send(chain.constructor(CONTRACT), practice_key("deployer"))["contractAddress"]
    assert address is not None
    return address


def answer(chain: Chain, hands: Contract, request_id: int) -> None:
    coordinator = chain.contract(CONTRACT, chain.read(hands.functions.s_vrfCoordinator()))
    with alone():
        call = coordinator.functions.answer(request_id, [entropy.source.getrandbits(256)])
        chain.send(call, practice_key("deployer"))
