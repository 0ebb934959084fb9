"""EIP-2612 permits of the FIF Token: an approval that is a signature, and so needs no transaction."""

from typing import Any

from wallet.chain.deployment import Deployment

DOMAIN_FIELDS = {"name": "string", "version": "string", "chainId": "uint256", "verifyingContract": "address"}
PERMIT_FIELDS = {
    "owner": "address",
    "spender": "address",
    "value": "uint256",
    "nonce": "uint256",
    "deadline": "uint256",
}


def permit(deployment: Deployment, *, owner: str, spender: str, units: int, deadline: int) -> dict[str, Any]:
    """The EIP-712 message to sign. Its numbers are text, because JavaScript would round them."""
    chain, token = deployment.chain, deployment.token
    values = (owner, spender, units, chain.read(token.functions.nonces(owner)), deadline)
    return {
        "types": {
            name: [{"name": field, "type": kind} for field, kind in fields.items()]
            for name, fields in (("EIP712Domain", DOMAIN_FIELDS), ("Permit", PERMIT_FIELDS))
        },
        "primaryType": "Permit",
        "domain": dict(
            zip(DOMAIN_FIELDS, ("FIF Token", "1", chain.identity.chain_id, token.address), strict=True)
        ),
        "message": dict(zip(PERMIT_FIELDS, map(str, values), strict=True)),
    }


def split(signature: bytes) -> tuple[int, bytes, bytes]:
    """(v, r, s). Hardware wallets give a `v` of 0 or 1, where contracts want 27 or 28."""
    v = signature[64]
    return v + 27 * (v < 27), signature[:32], signature[32:64]
