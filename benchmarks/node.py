"""What an idle site asks of its node, and how long the audit reads the chain at 100,000 addresses."""

import json
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak
from web3.types import RPCEndpoint

from benchmarks.scratch import measure_in
from tests.chains import anvil
from tests.contracts.economy import KEYS, Economy
from tests.site import Site, wait_for
from tests.wallet.gateway import Gateway

DAY_S = 24 * 3600
BLOCK_S, SAFE_DEPTH = 2, 60  # as on Base
NODES = {"idle": None, "idle_10_blocks": 10}  # how many blocks of logs each allows
ADDRESSES = 100_000
LATENCY_S = 0.1
# OpenZeppelin's ERC-20 keeps these in its first slots.
BALANCES_SLOT, SUPPLY_SLOT = 0, 2
FILL = """
    INSERT INTO wallet_transfer (key, source_id, target_id, units, reason, transaction_hash, created_at)
    SELECT 'bench:' || id, %s, id, 1, 'sent', '', CURRENT_TIMESTAMP FROM wallet_account WHERE kind = %s
"""


def measure(seconds: int = 180) -> dict[str, float]:
    return _idle_requests(seconds) | measure_in(__name__)


def _idle_requests(seconds: int) -> dict[str, float]:
    with ExitStack() as stack:
        folder, chain = Path(stack.enter_context(tempfile.TemporaryDirectory())), stack.enter_context(anvil())
        economy, sites = Economy.deploy(chain, folder), {}
        economy.rpc("anvil_mine", SAFE_DEPTH + 30)
        economy.rpc("evm_setIntervalMining", BLOCK_S)
        for name, log_blocks in NODES.items():
            gateway = stack.enter_context(Gateway(chain))
            stack.callback(gateway.shutdown)
            gateway.reset(log_blocks=log_blocks, safe_depth=SAFE_DEPTH, chain_id=84532)
            site = Site(
                folder / name,
                FIF_CHAIN_URL=gateway.url,
                FIF_DEPLOYMENT=economy.deployment.launcher,
                FIF_OPERATOR_KEY=KEYS.operator.key.hex(),
            )
            sites[name] = stack.enter_context(site), gateway
        for _, gateway in sites.values():
            wait_for(lambda: gateway.calls["eth_getBalance"], "the first settling")  # noqa: B023
        time.sleep(10)
        for _, gateway in sites.values():
            gateway.calls.clear()
        time.sleep(seconds)
        counts = {name: gateway.calls.total() for name, (_, gateway) in sites.items()}
        return {
            f"{name}_requests_per_day": round(counts[name] * DAY_S / seconds + 24 * _of_audit(*sites[name]))
            for name in sites
        }


def _of_audit(site: Site, gateway: Gateway) -> int:
    """The site makes one each hour."""
    gateway.calls.clear()
    site.fif("audit").check_returncode()
    return int(gateway.calls.total())


def _audit_time() -> dict[str, float]:
    import django

    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.utils import timezone

    from wallet import audit
    from wallet.binding import site_chain, site_deployment
    from wallet.bridge import indexer

    call_command("migrate", verbosity=0)
    with tempfile.TemporaryDirectory() as folder, anvil() as chain, Gateway(chain) as gateway:
        economy = Economy.deploy(chain, Path(folder))
        settings.CHAIN_URL, settings.DEPLOYMENT = gateway.url, economy.deployment.launcher
        with site_chain():
            indexer.catch_up(site_deployment(), now=timezone.now())
        _fill(economy)
        gateway.reset()
        gateway.answer = lambda *_: time.sleep(LATENCY_S)
        began = time.perf_counter()
        checks = audit.check_chain(site_deployment(), audit.read_books(), audit.Shareholders())
        took_s = time.perf_counter() - began
        gateway.shutdown()
    compared = [check.figures["addresses"] for check in checks if check.ok and "addresses" in check.figures]
    assert compared == [ADDRESSES] * 2, [check for check in checks if not check.ok]
    assert audit.READABLE not in [check.name for check in checks]
    return {"audit_chain_s": round(took_s, 1), "audit_requests": gateway.calls.total()}


def _fill(economy: Economy) -> None:
    """Each address gets a unit of tickets and one of tokens, in the ledger and in the contracts' storage."""
    from django.db import connection

    from wallet.models import Account, Kind

    holders = [to_checksum_address(keccak(number.to_bytes(4))[:20]) for number in range(ADDRESSES)]
    keys = (bytes.fromhex(holder[2:]).rjust(32, b"\0") + BALANCES_SLOT.to_bytes(32) for holder in holders)
    slots = {f"0x{keccak(key).hex()}": 1 for key in keys} | {hex(SUPPLY_SLOT): ADDRESSES}
    for coin, kind, source in (
        (economy.at.ticket, Kind.TICKETS, Kind.TICKET_SUPPLY),
        (economy.at.token, Kind.TOKENS, Kind.TOKEN_SUPPLY),
    ):
        Account.objects.bulk_create(Account(kind=kind, address=holder) for holder in holders)
        with connection.cursor() as cursor:
            cursor.execute(FILL, [Account.objects.get(kind=source).pk, kind])
        method = RPCEndpoint("anvil_setStorageAt")
        writes = [(method, [coin, slot, f"0x{units:064x}"]) for slot, units in slots.items()]
        for at in range(0, len(writes), 5000):
            economy.chain.web3.provider.make_batch_request(writes[at : at + 5000])


if __name__ == "__main__":
    print(json.dumps(_audit_time()))
