"""A voucher as EIP-712 has it."""

from typing import Any

from eth_account.signers.local import LocalAccount

FIELDS = {
    "Voucher": "address holder,uint56 id,uint48 deadline,uint56 amount,uint56 item,Traits traits",
    "Traits": "bool isSpell,uint8 kind,uint8 affinity,uint8 strength,uint8 level,uint32 look",
}
TYPES = {
    name: [dict(zip(("type", "name"), field.split(), strict=True)) for field in fields.split(",")]
    for name, fields in FIELDS.items()
}


def sign(key: LocalAccount, chain_id: int, issuer: str, holder: str, fields: tuple[Any, ...]) -> bytes:
    def named(struct: str, *values: Any) -> dict[str, Any]:
        return {field["name"]: value for field, value in zip(TYPES[struct], values, strict=True)}

    domain = {
        "name": "Find it First vouchers",
        "version": "1",
        "chainId": chain_id,
        "verifyingContract": issuer,
    }
    message = named("Voucher", holder, *fields[:-1], named("Traits", *fields[-1]))
    return bytes(key.sign_typed_data(domain, TYPES, message).signature)
