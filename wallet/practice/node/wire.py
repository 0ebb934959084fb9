"""The parameters and errors of Ethereum's JSON-RPC."""

from typing import Annotated, Any, Literal

from eth_typing import Address
from pydantic import BaseModel, BeforeValidator, Field, StringConstraints
from pydantic.alias_generators import to_camel

Json = dict[str, Any]

REVERTED = 3
REFUSED = -32000
LIMIT_EXCEEDED = -32005
INVALID_REQUEST = -32600
UNKNOWN_METHOD = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
PARSE_ERROR = -32700


class RpcError(Exception):
    def __init__(self, message: str, code: int = REFUSED, data: str | None = None) -> None:
        super().__init__(message)
        self.body: Json = {"code": code, "message": message} | ({} if data is None else {"data": data})


def to_hex(value: bytes) -> str:
    return "0x" + value.hex()


def _digits(value: object) -> str:
    if not isinstance(value, str) or not value.startswith("0x"):
        raise ValueError("expected a hex string with 0x prefix")
    return value[2:]


def _number(value: object) -> int:
    return value if type(value) is int else int(_digits(value), 16)


def _bytes(value: object) -> bytes:
    return bytes.fromhex(_digits(value))


Data = Annotated[bytes, BeforeValidator(_bytes)]
Account = Annotated[Address, Field(min_length=20, max_length=20), BeforeValidator(_bytes)]
Hash = Annotated[str, StringConstraints(pattern=r"^0x[0-9a-fA-F]{64}$", to_lower=True)]
Topics = Annotated[list[Hash | None], Field(max_length=1000)]
Word = Annotated[int, Field(ge=0, lt=2**256), BeforeValidator(_number)]
# SQLite's integers are signed and have 64 bits.
Count = Annotated[int, Field(ge=0, lt=2**63), BeforeValidator(_number)]
BlockTag = Count | Literal["earliest", "latest", "pending", "safe", "finalized"]


class Params(BaseModel, alias_generator=to_camel, defer_build=True):
    pass


class ByHash(Params):
    block_hash: Hash


class ByNumber(Params):
    block_number: BlockTag


BlockId = BlockTag | Hash | ByHash | ByNumber


class Access(Params):
    address: Account
    storage_keys: list[Word]


class Call(Params):
    """Fees are left out: calls run for free."""

    sender: Account | None = Field(None, alias="from")
    to: Account | None = None
    gas: Word | None = None
    value: Word | None = None
    input: Data | None = None
    data: Data | None = None
    access_list: list[Access] | None = None


class LogFilter(Params):
    from_block: BlockTag | None = None
    to_block: BlockTag | None = None
    block_hash: Hash | None = None
    address: Account | Annotated[list[Account], Field(max_length=1000)] | None = None
    topics: Annotated[list[Hash | Topics | None], Field(max_length=4)] | None = None
