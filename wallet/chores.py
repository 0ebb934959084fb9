import logging
from datetime import datetime, timedelta
from typing import Any

from core.deadlines import register_chore, wake
from wallet import refunds
from wallet.binding import site_deployment
from wallet.bridge import errands, indexer, pace, settling, watcher
from wallet.chain.client import REQUEST_TIMEOUT_S, ChainError
from wallet.extensions import following, installing
from wallet.models import Binding, Bridge, Extension
from wallet.signals import SETTLE, blocks_indexed

logger = logging.getLogger(__name__)

EXTENSIONS = "wallet.follow_extensions"
LEASE_S = 2 * REQUEST_TIMEOUT_S
MIN_REST, MAX_REST = timedelta(seconds=1), timedelta(seconds=30)


def register() -> None:
    errands.sources.append(refunds.refund_call)
    register_chore("wallet.index_chain", index_chain, every_s=1, lease_s=LEASE_S)
    register_chore(SETTLE, settle, every_s=MAX_REST.seconds, lease_s=LEASE_S)
    register_chore("wallet.watch_batches", lambda now: watcher.watch(), every_s=15, lease_s=LEASE_S)
    register_chore("wallet.pay_out_banned", lambda now: refunds.pay_out_banned(now=now), every_s=30)
    register_chore(EXTENSIONS, follow_extensions, every_s=10, lease_s=LEASE_S)
    blocks_indexed.connect(_wake_extensions)


def index_chain(now: datetime) -> None:
    if pace.is_round_due(now) and Binding.objects.exists():
        indexer.follow(site_deployment(), now=now)


def settle(now: datetime) -> datetime:
    if Binding.objects.exists():
        settling.settle(site_deployment(), now=now)
    return next_run(settling.next_due(now), now)


def next_run(due_at: datetime | None, now: datetime) -> datetime:
    return max(now + MIN_REST, min(due_at or now + MAX_REST, now + MAX_REST))


def follow_extensions(now: datetime) -> datetime | None:
    if not Bridge.objects.filter(indexed_block__isnull=False, failures=0).exists():
        return None
    try:
        try:
            installing.bind_named(site_deployment())
        finally:
            has_caught_up = following.follow(site_deployment(), now=now)
    except ChainError as error:
        logger.warning("The games' contracts wait: %s", error)
        return None
    return None if has_caught_up else now


def _wake_extensions(now: datetime, **_: Any) -> None:
    if Extension.objects.exists():
        wake(EXTENSIONS, at=now)
