"""A real Safe with one owner, from its makers' build."""

import json

from eth_abi import encode
from eth_account.messages import defunct_hash_message
from web3.constants import ADDRESS_ZERO

from tests.chains import NODE_MODULES
from tests.contracts.economy import KEYS

BUILD = NODE_MODULES / "@safe-global/safe-smart-account/build/artifacts/contracts"


def built(name):
    found = json.loads(next(BUILD.rglob(f"{name}.json")).read_text())
    return {"abi": found["abi"], "bytecode": found["bytecode"]}


class Safe:
    """It has an address at once, and exists after `deploy`."""

    def __init__(self, chain, owner):
        def deployed(name):
            made = chain.send(chain.eth.contract(**built(name)).constructor(), KEYS.stranger)
            return chain.eth.contract(made["contractAddress"], abi=built(name)["abi"])

        self.chain, self.owner = chain, owner
        singleton, self.factory, handler = map(
            deployed, ("Safe", "SafeProxyFactory", "CompatibilityFallbackHandler")
        )
        terms = [[owner.address], 1, ADDRESS_ZERO, b"", handler.address, ADDRESS_ZERO, 0, ADDRESS_ZERO]
        self.making = [singleton.address, singleton.encode_abi("setup", terms), 0]
        self.address = chain.read(self.factory.functions.createProxyWithNonce(*self.making))
        self.functions = chain.eth.contract(self.address, abi=singleton.abi).functions

    def deploy(self):
        self.chain.send(self.factory.functions.createProxyWithNonce(*self.making), KEYS.stranger)

    def sign(self, message, key=None):
        domain = {"chainId": self.chain.eth.chain_id, "verifyingContract": self.address}
        types = {"SafeMessage": [{"name": "message", "type": "bytes"}]}
        signed = (key or self.owner).sign_typed_data(
            domain, types, {"message": defunct_hash_message(text=message)}
        )
        return bytes(signed.signature)

    def sign_undeployed(self, message, key=None):
        making = bytes.fromhex(self.factory.encode_abi("createProxyWithNonce", self.making)[2:])
        parts = [self.factory.address, making, self.sign(message, key)]
        return encode(["address", "bytes", "bytes"], parts) + bytes.fromhex("6492" * 16)

    def execute(self, call):
        fields = [call["to"], 0, call["data"], 0, 0, 0, 0, ADDRESS_ZERO, ADDRESS_ZERO]
        digest = self.chain.read(
            self.functions.getTransactionHash(*fields, self.chain.read(self.functions.nonce()))
        )
        signature = self.owner.unsafe_sign_hash(digest).signature
        return self.chain.send(self.functions.execTransaction(*fields, signature), self.owner)
