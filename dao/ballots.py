"""A vote as the EIP-712 message that the Fund takes from anyone, with its voter's signature."""

from dataclasses import dataclass
from typing import Any

from eth_account import Account
from eth_account.messages import encode_typed_data
from eth_keys.constants import SECPK1_N
from eth_keys.exceptions import BadSignature
from eth_typing import ChecksumAddress
from eth_utils.exceptions import ValidationError
from web3.contract.contract import ContractFunction

from wallet import permits
from wallet.chain.deployment import Deployment
from wallet.models import Binding

FIELDS = {"proposalId": "uint256", "support": "uint8", "voter": "address", "nonce": "uint256"}
EXTENDED_FIELDS = FIELDS | {"reason": "string", "params": "bytes"}
SIGNATURE_BYTES = 65


@dataclass(frozen=True)
class Ballot:
    proposal_id: int
    voter: ChecksumAddress
    support: int
    reason: str
    nonce: int

    def typed_data(self) -> dict[str, Any]:
        """Its large numbers are text, because JavaScript would round them."""
        binding = Binding.objects.get()
        kind, fields = ("ExtendedBallot", EXTENDED_FIELDS) if self.reason else ("Ballot", FIELDS)
        domain = ("Find it First Fund", "1", binding.chain_id, binding.addresses["fund"])
        values = (str(self.proposal_id), self.support, self.voter, str(self.nonce), self.reason, "0x")
        return {
            "types": {
                name: [{"name": field, "type": each} for field, each in members.items()]
                for name, members in (("EIP712Domain", permits.DOMAIN_FIELDS), (kind, fields))
            },
            "primaryType": kind,
            "domain": dict(zip(permits.DOMAIN_FIELDS, domain, strict=True)),
            "message": dict(zip(fields, values, strict=False)),
        }

    def verified(self, signature: bytes) -> bytes | None:
        """The signature in the one form that the Fund takes, or None if it is not the voter's."""
        if len(signature) != SIGNATURE_BYTES:
            return None
        v, r, s = permits.split(signature)
        if v not in (27, 28) or int.from_bytes(s) > SECPK1_N // 2:
            return None
        message, usual = encode_typed_data(full_message=self.typed_data()), r + s + bytes([v])
        try:
            return usual if Account.recover_message(message, signature=usual) == self.voter else None
        except (BadSignature, ValidationError, ValueError):
            return None

    def call(self, deployment: Deployment, signature: bytes) -> ContractFunction:
        fund, vote = deployment.fund.functions, (self.proposal_id, self.support, self.voter)
        if self.reason:
            return fund.castVoteWithReasonAndParamsBySig(*vote, self.reason, b"", signature)
        return fund.castVoteBySig(*vote, signature)
