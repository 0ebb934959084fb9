"""py-evm's objects as the JSON that clients expect."""

import rlp  # type: ignore[import-untyped]
from eth.abc import ReceiptAPI, SignedTransactionAPI
from eth.vm.forks.cancun.blocks import CancunBlockHeader

from wallet.practice.node.wire import Json, to_hex


def block(header: CancunBlockHeader, transactions: list[SignedTransactionAPI]) -> Json:
    return {
        "number": hex(header.block_number),
        "hash": to_hex(header.hash),
        "parentHash": to_hex(header.parent_hash),
        "timestamp": hex(header.timestamp),
        "miner": to_hex(header.coinbase),
        "stateRoot": to_hex(header.state_root),
        "transactionsRoot": to_hex(header.transaction_root),
        "receiptsRoot": to_hex(header.receipt_root),
        "withdrawalsRoot": to_hex(header.withdrawals_root or b""),
        "parentBeaconBlockRoot": to_hex(header.parent_beacon_block_root or b""),
        "sha3Uncles": to_hex(header.uncles_hash),
        "logsBloom": to_hex(header.bloom.to_bytes(256)),
        "extraData": to_hex(header.extra_data),
        "mixHash": to_hex(header.mix_hash),
        "nonce": to_hex(header.nonce),
        "gasLimit": hex(header.gas_limit),
        "gasUsed": hex(header.gas_used),
        "baseFeePerGas": hex(header.base_fee_per_gas or 0),
        "size": hex(len(rlp.encode([header, [each.encode() for each in transactions], [], []]))),
        "difficulty": "0x0",
        "totalDifficulty": "0x0",
        "blobGasUsed": "0x0",
        "excessBlobGas": "0x0",
        "transactions": [to_hex(each.hash) for each in transactions],
        "uncles": [],
        "withdrawals": [],
    }


def transaction(signed: SignedTransactionAPI, header: CancunBlockHeader, gas_price: int) -> Json:
    body = _place(header) | _parties(signed)
    body |= {
        "hash": to_hex(signed.hash),
        "chainId": hex(signed.chain_id or 0),
        "nonce": hex(signed.nonce),
        "value": hex(signed.value),
        "input": to_hex(signed.data),
        "gas": hex(signed.gas),
        "gasPrice": hex(gas_price),
        "r": hex(signed.r),
        "s": hex(signed.s),
    }
    if not signed.type_id:
        return body | {"v": hex(35 + 2 * (signed.chain_id or 0) + signed.y_parity)}
    body["v"] = body["yParity"] = hex(signed.y_parity)
    body["accessList"] = [
        {"address": to_hex(address), "storageKeys": [_word(slot) for slot in slots]}
        for address, slots in signed.access_list
    ]
    if signed.type_id == 2:
        body["maxFeePerGas"] = hex(signed.max_fee_per_gas)
        body["maxPriorityFeePerGas"] = hex(signed.max_priority_fee_per_gas)
    return body


def receipt(
    signed: SignedTransactionAPI,
    header: CancunBlockHeader,
    outcome: ReceiptAPI,
    *,
    gas_price: int,
    succeeded: bool,
    created: bytes | None,
) -> Json:
    place = _place(header) | {"transactionHash": to_hex(signed.hash)}
    logs = [
        {
            **place,
            "logIndex": hex(position),
            "address": to_hex(log.address),
            "topics": [_word(topic) for topic in log.topics],
            "data": to_hex(log.data),
            "removed": False,
        }
        for position, log in enumerate(outcome.logs)
    ]
    return {
        **place,
        **_parties(signed),
        "status": hex(succeeded),
        "contractAddress": to_hex(created) if created else None,
        "gasUsed": hex(outcome.gas_used),
        "cumulativeGasUsed": hex(outcome.gas_used),
        "effectiveGasPrice": hex(gas_price),
        "logsBloom": to_hex(outcome.bloom.to_bytes(256)),
        "logs": logs,
    }


def _place(header: CancunBlockHeader) -> Json:
    return {
        "blockHash": to_hex(header.hash),
        "blockNumber": hex(header.block_number),
        "blockTimestamp": hex(header.timestamp),
        "transactionIndex": "0x0",
    }


def _parties(signed: SignedTransactionAPI) -> Json:
    return {
        "type": hex(signed.type_id or 0),
        "from": to_hex(signed.sender),
        "to": to_hex(signed.to) if signed.to else None,
    }


def _word(value: int) -> str:
    return to_hex(value.to_bytes(32))
