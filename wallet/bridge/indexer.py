"""Follows the chain, as far as it is confirmed. Safe to run twice, late or in parallel."""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction

from core import locks
from players.alerts import alert_staff
from wallet import binding, signals
from wallet.bridge import booking
from wallet.chain import spans
from wallet.chain.client import Chain, ChainError
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.models import Batch, Bridge

logger = logging.getLogger(__name__)

FIRST_STEP_BLOCKS = 64
WIDEST_STEP_BLOCKS = 2000
LONGEST_BACK_OFF_S = 60


def follow(deployment: Deployment, *, now: datetime) -> None:
    """One round. It backs off while the node fails, and loses nothing by it."""
    bridge = Bridge.get_solo()
    if bridge.retry_at and now < bridge.retry_at:
        return
    try:
        catch_up(deployment, now=now)
    except ChainError as error:
        if not bridge.failures:
            logger.warning("The indexer waits: %s", error)
        _back_off(str(error), now)
    except books.LedgerError as error:
        _back_off(str(error), now)
        with transaction.atomic():
            books.take_bridge()
            _halt_or_resume(f"The ledger cannot book what the chain did: {error} See `fif reconcile --help`.")


def catch_up(deployment: Deployment, *, now: datetime) -> None:
    """Book every confirmed block. Raises ChainError if the node fails."""
    binding.check_once(deployment.chain)
    # A step that fails is lost whole. Were all steps wide, a node that rations requests would allow none.
    width = max(1, FIRST_STEP_BLOCKS >> Bridge.get_solo().failures)
    with deployment.chain.explained():
        while _step(deployment, width, now):
            width = min(2 * width, WIDEST_STEP_BLOCKS)


def _step(deployment: Deployment, width: int, now: datetime) -> bool:
    chain, bridge = deployment.chain, Bridge.get_solo()
    head = chain.eth.block_number
    confirmed = head - settings.CONFIRMATIONS
    first = deployment.first_block if bridge.indexed_block is None else bridge.indexed_block + 1
    span = None
    if first <= confirmed:
        span = spans.read_span(chain, booking.watched(deployment), first, min(confirmed, first + width - 1))
    # Checked after the logs were read, so that they cannot belong to a fork that came in between.
    reorganised = _reorganisation(chain, bridge)
    paused = bridge.paused
    if paused is None or head != bridge.head_block or reorganised:
        # At the newest block: a pause is an emergency, and does not wait for confirmations.
        paused = chain.read(deployment.game.functions.paused())

    contested = set[str]()

    @locks.atomic
    def commit() -> bool:
        books.take_bridge()
        latest = Bridge.get_solo()
        if (latest.indexed_hash, latest.epoch) != (bridge.indexed_hash, bridge.epoch):
            return True  # Another process has booked these.
        if span and not reorganised:
            _book(deployment, span, bridge.epoch, contested, now)
        Bridge.note(
            head_block=head, paused=paused, checked_at=now, failures=0, retry_at=None, indexer_problem=""
        )
        if latest.stops_buying(now):
            Bridge.note(last_stopped_at=now)
        is_caught_up = span is None or span.last >= confirmed
        if is_caught_up:
            Bridge.note(caught_up_at=now)
        _halt_or_resume(reorganised or _foreign_batch())
        return not (reorganised or is_caught_up)

    return commit()


def _book(deployment: Deployment, span: spans.Span, epoch: int, contested: set[str], now: datetime) -> None:
    """The owners that made an attempt fail are waited for in the next, so that games cannot starve it."""
    locks.take(locks.Level.OWNER, *contested)
    previous, game = None, deployment.game.events
    try:
        for log, at in span.logs:
            booking.book(deployment, log, at, previous=previous, epoch=epoch)
            if booking.arguments(game.BatchSettled, log) or booking.arguments(game.BatchReleased, log):
                signals.rewards_settled.send(Bridge, now=now)
            previous = log
    except locks.Busy as busy:
        contested.update(*busy.args)
        raise
    Bridge.note(indexed_block=span.last, indexed_hash=span.last_hash)
    signals.blocks_indexed.send(Bridge, now=now)


def _back_off(problem: str, now: datetime) -> None:
    failures = Bridge.get_solo().failures
    wait = timedelta(seconds=min(LONGEST_BACK_OFF_S, 2 ** min(failures, 10)))
    Bridge.note(failures=failures + 1, retry_at=now + wait, indexer_problem=problem)


def _reorganisation(chain: Chain, bridge: Bridge) -> str:
    if bridge.indexed_block is None or spans.has_block(chain, bridge.indexed_block, bridge.indexed_hash):
        return ""
    return (
        f"The node's chain no longer has block {bridge.indexed_block} as the site booked it. "
        "If the node is only far behind, this ends by itself. If the chain was reorganised "
        f"deeper than {settings.CONFIRMATIONS} confirmations, run `fif reconcile`."
    )


def _foreign_batch() -> str:
    standing = Batch.objects.filter(foreign=True, status__in=booking.ON_CHAIN).order_by("number")
    if batch := standing.filter(status=Batch.Status.SETTLED).first():
        remedy = f"The guardian should run `fif guardian strike {batch.number}` and replace the operator."
    elif batch := standing.first():
        remedy = "It has paid out. The guardian should replace the operator; then run `fif reconcile`."
    else:
        return ""
    return (
        f"Batch {batch.number} was not sent by this site, so the operator's key may be stolen. {remedy} "
        "But if the database was just restored from a backup, strike nothing: run `fif reconcile --restored`."
    )


def _halt_or_resume(reason: str) -> None:
    if reason != Bridge.get_solo().halted:
        Bridge.note(halted=reason)
        if reason:
            transaction.on_commit(partial(alert_staff, "Staking has stopped", reason))
