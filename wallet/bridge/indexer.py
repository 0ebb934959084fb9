"""Follows the chain, as far as it is confirmed. Safe to run twice, late or in parallel."""

import itertools
import logging
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction

from core import locks
from players.alerts import alert_staff
from wallet import binding, signals
from wallet.bridge import booking, bookmarks, finality, pace
from wallet.chain import multicall, spans, supplies
from wallet.chain.client import Chain, ChainError, NodeBehind
from wallet.chain.deployment import Deployment
from wallet.ledger import books
from wallet.models import Batch, Bridge

logger = logging.getLogger(__name__)

FIRST_STEP_BLOCKS = 512
LONGEST_BACK_OFF_S = 60
LASTING_LAG = timedelta(minutes=5)
FRESH_FOR = timedelta(seconds=5)


def follow(deployment: Deployment, *, now: datetime) -> None:
    """One round, of bounded length. It backs off while the node fails, and loses nothing by it."""
    bridge = Bridge.get_solo()
    if bridge.retry_at and now < bridge.retry_at:
        return
    try:
        _advance(deployment, pace.steps_of_round(), now)
    except ChainError as error:
        _back_off(str(error), now)
    except books.LedgerError as error:
        _back_off(str(error), now)
        with transaction.atomic():
            books.take_bridge()
            _halt_or_resume(f"The ledger cannot book what the chain did: {error} See `fif reconcile --help`.")


def refresh(deployment: Deployment, *, now: datetime) -> None:
    """For whoever is about to read the state at the indexed block, which a node may prune during a rest."""
    bridge = Bridge.get_solo()
    if bridge.is_resting(now) and bridge.checked_at and now - bridge.checked_at > FRESH_FOR:
        follow(deployment, now=now)


def catch_up(deployment: Deployment, *, now: datetime) -> None:
    """Book every confirmed block that the node has. Raises ChainError if the node fails."""
    _advance(deployment, itertools.count(), now)


def _advance(deployment: Deployment, steps: Iterable[int], now: datetime) -> None:
    # A step that fails is lost whole. Were all steps wide, a node that rations requests would allow none.
    width = max(1, FIRST_STEP_BLOCKS >> 3 * Bridge.get_solo().failures)
    try:
        binding.check_once(deployment.chain)
        for _ in steps:
            width = min(width, spans.widest(deployment.chain))
            with deployment.chain.explained():
                if not _step(deployment, width, now):
                    return
            width *= 2
    except NodeBehind as error:
        _wait_for_node(str(error), now)


def _step(deployment: Deployment, width: int, now: datetime) -> bool:
    """Return True if more blocks wait."""
    chain, bridge = deployment.chain, Bridge.get_solo()
    head = chain.head(at_least=bridge.head_block or 0)
    confirmed = finality.confirmed_block(chain, head)
    if (head := max(head, confirmed)) < (bridge.indexed_block or 0):
        raise NodeBehind(f"The node has not reached block {bridge.indexed_block}, which the site has booked.")
    first = deployment.first_block if bridge.indexed_block is None else bridge.indexed_block + 1
    checked, bookmark = None, bookmarks.stored(bridge)
    try:
        if first <= confirmed:
            last, before = min(confirmed, first + width - 1), bookmark.supplies if bookmark else None
            checked = read_span(deployment, first, last, head=head, before=before)
    except NodeBehind:
        if not _reorganisation(chain, bridge):  # The logs of another fork do not add up either.
            raise
    # Checked after the logs were read, so that they cannot belong to a fork that came in between.
    reorganised = _reorganisation(chain, bridge)
    paused, next_batch = bridge.paused, 0
    if paused is None or head != bridge.head_block or head > confirmed or reorganised:
        # At the newest block: a pause and a thief's batch are emergencies, and wait for no confirmations.
        reads = [multicall.read_of(deployment.game.address, name) for name in ("paused", "nextBatch")]
        pause, next_batch = multicall.read_all(chain, reads, head)
        paused = bool(pause)

    contested = set[str]()

    @locks.atomic
    def commit() -> bool:
        books.take_bridge()
        latest = Bridge.get_solo()
        if (latest.indexed_hash, latest.epoch) != (bridge.indexed_hash, bridge.epoch):
            return True  # Another process has booked these.
        if checked and not reorganised:
            _book(deployment, checked, bridge, contested, now)
        is_caught_up = (checked.span.last if checked else first - 1) >= confirmed
        may_rest = is_caught_up or bool(reorganised)
        unconfirmed = _first_unknown_batch(next_batch) if head > confirmed and not reorganised else None
        Bridge.note(
            head_block=head,
            confirmed_block=confirmed,
            unconfirmed_batch=unconfirmed,
            paused=paused,
            checked_at=now,
            rests_until=now + pace.idle_rest() - pace.TICK if may_rest else _end_of_rest(latest, now),
            lagging_since=None,
            failures=0,
            retry_at=None,
            indexer_problem="",
        )
        if latest.stops_buying(now):
            Bridge.note(last_stopped_at=now)
        if is_caught_up:
            Bridge.note(caught_up_at=now)
        _halt_or_resume(reorganised or _foreign_batch(unconfirmed))
        return not may_rest

    return commit()


def read_span(
    deployment: Deployment, first: int, last: int, *, head: int, before: supplies.Supplies | None = None
) -> supplies.CheckedSpan:
    if not settings.CHAIN_URL:  # The practice chain is one node, and slow to read.
        span = spans.read_span(deployment.chain, deployment.own_addresses, first, last)
        return supplies.CheckedSpan(span, None)
    return supplies.read_checked(deployment, first, last, head=head, before=before)


def _book(
    deployment: Deployment, checked: supplies.CheckedSpan, bridge: Bridge, contested: set[str], now: datetime
) -> None:
    """The owners that made an attempt fail are waited for in the next, so that games cannot starve it."""
    locks.take(locks.Level.OWNER, *contested)
    previous, game, span, watched = None, deployment.game.events, checked.span, booking.watched(deployment)
    try:
        for log, at in (each for each in span.logs if each[0]["address"] in watched):
            booking.book(deployment, log, at, previous=previous, epoch=bridge.epoch)
            if booking.arguments(game.BatchSettled, log) or booking.arguments(game.BatchReleased, log):
                signals.rewards_settled.send(Bridge, now=now)
            previous = log
    except locks.Busy as busy:
        contested.update(*busy.args)
        raise
    bookmark = asdict(bookmarks.following(bridge, checked))
    Bridge.note(indexed_block=span.last, indexed_hash=span.last_hash, bookmark=bookmark)
    signals.blocks_indexed.send(Bridge, now=now)


def _back_off(problem: str, now: datetime) -> None:
    bridge = Bridge.get_solo()
    if not bridge.failures:
        logger.warning("The indexer waits: %s", problem)
    wait = timedelta(seconds=min(LONGEST_BACK_OFF_S, 2 ** min(bridge.failures, 10)))
    Bridge.note(
        failures=bridge.failures + 1,
        retry_at=now + wait,
        rests_until=_end_of_rest(bridge, now),
        indexer_problem=problem,
    )


def _end_of_rest(bridge: Bridge, now: datetime) -> datetime | None:
    """From which the indexer counts as behind."""
    return now if bridge.is_resting(now) else bridge.rests_until


@transaction.atomic
def _wait_for_node(problem: str, now: datetime) -> None:
    books.take_bridge()
    _back_off(problem, now)
    bridge = Bridge.get_solo()
    if bridge.lagging_since is None:
        Bridge.note(lagging_since=now)
    elif now - bridge.lagging_since >= LASTING_LAG and not bridge.halted:
        _halt_or_resume(
            f"For {LASTING_LAG.seconds // 60} minutes the node has lacked blocks or logs. "
            f"{problem} If the node is only far behind, this ends by itself. "
            "If another node does not end it, run `fif reconcile`."
        )


def _reorganisation(chain: Chain, bridge: Bridge) -> str:
    if bridge.indexed_block is None or spans.has_block(chain, bridge.indexed_block, bridge.indexed_hash):
        return ""
    return (
        f"The node's chain no longer has block {bridge.indexed_block} as the site booked it. "
        "If the chain was reorganised deeper than FIF_CONFIRMATIONS, run `fif reconcile`."
    )


def _first_unknown_batch(next_batch: int) -> int | None:
    """A batch is stored before it is sent, so the site did not send one whose number it does not know."""
    known = Batch.objects.exclude(status=Batch.Status.FAILED).order_by("-number")
    number = (known.values_list("number", flat=True).first() or 0) + 1
    return number if number < next_batch else None


def _foreign_batch(unconfirmed: int | None) -> str:
    standing = Batch.objects.filter(foreign=True, status__in=booking.ON_CHAIN).order_by("number")
    numbers = standing.values_list("number", flat=True)
    if number := numbers.filter(status=Batch.Status.SETTLED).first() or unconfirmed:
        remedy = f"The guardian should run `fif guardian strike {number}` and replace the operator."
    elif number := numbers.first():
        remedy = "It has paid out. The guardian should replace the operator; then run `fif reconcile`."
    else:
        return ""
    return (
        f"Batch {number} was not sent by this site, so the operator's key may be stolen. {remedy} "
        "But if the database was just restored from a backup, strike nothing: run `fif reconcile --restored`."
    )


def _halt_or_resume(reason: str) -> None:
    if reason != Bridge.get_solo().halted:
        Bridge.note(halted=reason)
        if reason:
            transaction.on_commit(partial(alert_staff, "Staking has stopped", reason))
