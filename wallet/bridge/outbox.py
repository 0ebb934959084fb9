"""The operator's transactions: one at a time, each on disk before it is sent."""

import re
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from eth_account.signers.local import LocalAccount
from hexbytes import HexBytes
from web3.contract.contract import ContractFunction
from web3.exceptions import Web3RPCError

from wallet.addresses import parse_address
from wallet.chain.client import Chain, ChainError, NodeDown, gas_limit
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.models import Batch, Bridge, Claim, Outgoing, Reward

REPRICE_AFTER = timedelta(seconds=60)


def enqueue(
    chain: Chain,
    operator: LocalAccount,
    call: ContractFunction,
    purpose: Batch | Claim | None,
    *,
    seen_block: int,
    now: datetime,
) -> None:
    """Sign and store the call, unless the books have moved on since `seen_block`, when it was composed."""
    nonce = chain.eth.get_transaction_count(operator.address, seen_block)
    # The key was used since. Were that orphaned, a later nonce would wait behind the gap for ever.
    if chain.eth.get_transaction_count(operator.address) != nonce:
        return
    fields = chain.prepare(call, operator.address, nonce=nonce)
    with transaction.atomic():
        books.take_bridge()
        bridge = Bridge.get_solo()
        if (
            bridge.indexed_block != seen_block
            or bridge.stops_settling
            or Outgoing.objects.filter(is_open=True).exists()
        ):
            return
        if isinstance(purpose, Batch) and purpose.pk is None:
            if Reward.objects.filter(pk__in=purpose.reward_ids, held=True).exists():
                return
            purpose.save()
        Outgoing.objects.create(
            batch=purpose if isinstance(purpose, Batch) else None,
            claim=purpose if isinstance(purpose, Claim) else None,
            signer=operator.address,
            nonce=fields["nonce"],
            fields=fields,
            signed=[_sign(operator, fields)],
            signed_at=now,
        )


def push(deployment: Deployment, operator: LocalAccount, *, indexed_block: int, now: datetime) -> bool:
    """See the open transaction on its way, and say whether the outbox is free.

    It stays open until the indexer has passed the block that used its nonce. Only then is it known whether
    the batch landed; until then, a reorganisation may make it necessary to send it again.
    """
    # Ordered by its key, SQLite would read the whole outbox.
    outgoing = Outgoing.objects.filter(is_open=True).order_by("is_open").first()
    if outgoing is None:
        return True
    chain, signer = deployment.chain, parse_address(outgoing.signer)
    used = chain.eth.get_transaction_count(signer, indexed_block) > outgoing.nonce
    replaced = signer != operator.address and signer != chain.read(
        deployment.game.functions.operator(), indexed_block
    )
    if used or replaced:
        _close(outgoing)
        return True
    if chain.eth.get_transaction_count(signer) <= outgoing.nonce:
        if signer == operator.address and now - outgoing.signed_at >= REPRICE_AFTER:
            _reprice(chain, operator, outgoing, now)
        try:
            broadcast(chain, outgoing)
        except Web3RPCError:
            if not outgoing.batch_id:
                # It gives up its nonce. Should it land after all, the batch that took that is built again.
                outgoing.delete()
            raise
    return False


@transaction.atomic
def _close(outgoing: Outgoing) -> None:
    books.take_bridge()
    if Outgoing.objects.filter(pk=outgoing.pk, is_open=True).update(is_open=False) and outgoing.batch_id:
        # Not marked settled by now, it reverted or gave way to another. The next is built under its number.
        Batch.objects.filter(pk=outgoing.batch_id, status=Batch.Status.SIGNED).update(
            status=Batch.Status.FAILED
        )


def _reprice(chain: Chain, operator: LocalAccount, outgoing: Outgoing, now: datetime) -> None:
    market, offered = chain.fees(), outgoing.fields
    needed_gas = _estimate(chain, offered)
    # A price that already meets the market is not what holds it up, and raising it would never end.
    if needed_gas <= offered["gas"] and all(offered.get(name, 0) >= price for name, price in market.items()):
        return
    # Nodes take a replacement only if every price is a tenth higher.
    fields = offered | {name: max(price, offered.get(name, 0) * 9 // 8 + 1) for name, price in market.items()}
    fields["gas"] = max(offered["gas"], gas_limit(needed_gas))
    signed = [*outgoing.signed, _sign(operator, fields)]
    unchanged = Outgoing.objects.filter(pk=outgoing.pk, signed_at=outgoing.signed_at)
    unchanged.update(fields=fields, signed=signed, signed_at=now)
    outgoing.refresh_from_db()


def _estimate(chain: Chain, fields: Any) -> int:
    """On Arbitrum the gas includes a fee. 0 if the call now fails, since it must still use its nonce."""
    try:
        with chain.explained():
            return chain.eth.estimate_gas(
                {"from": fields["from"], "to": fields["to"], "data": fields["data"]}
            )
    except NodeDown:
        raise
    except ChainError:
        return 0


def broadcast(chain: Chain, outgoing: Outgoing) -> None:
    try:
        chain.eth.send_raw_transaction(HexBytes(outgoing.signed[-1]))
    except Web3RPCError as error:
        # Nodes word this differently: "already known", "already imported", "known transaction".
        if not re.search(r"already|\bknown|nonce too low", error.message, re.IGNORECASE):
            raise


def _sign(operator: LocalAccount, fields: Any) -> str:
    return str(operator.sign_transaction(fields).raw_transaction.to_0x_hex())
