"""Copies the extensions' logs as far as the indexer has booked. Safe to run twice, late or in parallel."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from django.db.models import QuerySet

from core import locks
from players.alerts import alert_staff
from wallet.bridge import booking, indexer, pace
from wallet.chain import multicall, spans, supplies
from wallet.chain.client import ChainError, NodeBehind
from wallet.chain.deployment import Deployment
from wallet.extensions import installing
from wallet.extensions.blueprints import BLUEPRINTS, Blueprint, Installed
from wallet.ledger import books
from wallet.models import Bridge, Extension, ExtensionLog

MISSING = (
    "For some minutes the node has left out logs of the %s, so the site reads them all again. "
    "No MW can be spent until that ends. If it does not, try another node."
)


def follow(deployment: Deployment, *, now: datetime) -> bool:
    """One round, of bounded length. Return True if it has caught up. Raises ChainError if the node fails."""
    return False not in [_advance(deployment, name, pace.steps_of_round(), now) for name in _followed()]


def catch_up(deployment: Deployment, *, now: datetime) -> None:
    for name in _followed():
        _advance(deployment, name, itertools.count(), now)


def logs_of(subject: str) -> QuerySet[ExtensionLog]:
    return ExtensionLog.objects.filter(subject=subject, is_draft=False).order_by("pk")


def is_current(extension: Extension, bridge: Bridge) -> bool:
    """Return False while what was booked from its logs may be wrong."""
    return extension.epoch == bridge.epoch and not (extension.is_rereading or bridge.halted)


def are_current() -> bool:
    return all(is_current(each, Bridge.get_solo()) for each in Extension.objects.filter(name__in=_followed()))


def booked_block(address: str) -> int:
    """Up to which block the site has booked the logs of this contract."""
    own = (
        each for each in Extension.objects.filter(name__in=_followed()) if address in each.addresses.values()
    )
    return next((each.block for each in own), Bridge.get_solo().indexed_block) or 0


def _followed() -> list[str]:
    names = Extension.objects.order_by("name").values_list("name", flat=True)
    return [name for name in names if name in BLUEPRINTS and BLUEPRINTS[name].events]


def _advance(deployment: Deployment, name: str, steps: Iterable[int], now: datetime) -> bool:
    return any(not _step(deployment, name, now) for _ in steps)


def _step(deployment: Deployment, name: str, now: datetime) -> bool:
    """Return True if more blocks wait."""
    bridge, row, installed = (
        Bridge.get_solo(),
        Extension.objects.get(name=name),
        installing.find(deployment, name),
    )
    if installed is None or bridge.indexed_block is None or bridge.halted:
        return False
    if row.epoch != bridge.epoch or (row.stuck_since and now - row.stuck_since >= indexer.LASTING_LAG):
        if row.epoch == bridge.epoch and not row.is_rereading:
            alert_staff("The node lacks logs", MISSING % name)
        _begin_rereading(row)
        return True
    first = row.first_block if row.block is None else row.block + 1
    if first > bridge.indexed_block:
        return False
    span, copies = _read(installed, row, bridge, first, now)
    is_last = span.last == bridge.indexed_block
    _store(row, span, copies, set(), is_last=is_last, now=now)
    return not is_last


def _read(
    installed: Installed, row: Extension, bridge: Bridge, first: int, now: datetime
) -> tuple[spans.Span, list[ExtensionLog]]:
    chain, blueprint, indexed = installed.deployment.chain, BLUEPRINTS[row.name], bridge.indexed_block or 0
    addresses = [installed[role].address for role in blueprint.events]

    def count_at(block: int) -> int | None:
        reads = [multicall.read_of(address, "logCount") for address in addresses]
        counts = supplies.read_if_kept(chain, reads, block, head=bridge.head_block or indexed)
        return None if counts is None else sum(counts)

    copies, span = [], None
    if (count := count_at(indexed)) != row.log_count:
        span = spans.read_span(chain, addresses, first, min(indexed, first + spans.widest(chain) - 1))
        copies = list(_copies(installed, blueprint, row, span))
        count = count if span.last == indexed else count_at(span.last)
    with chain.explained():
        block = chain.eth.get_block(indexed)
    if block["hash"].to_0x_hex() != bridge.indexed_hash:
        raise ChainError("The node is on another fork than the one that the ledger has booked.")
    if count not in (None, row.log_count + len(copies)):
        Extension.objects.filter(name=row.name, stuck_since=None).update(stuck_since=now)
        raise NodeBehind(f"The node's logs of the {row.name} do not add up to the contracts' count.")
    quiet = spans.Span(indexed, bridge.indexed_hash, datetime.fromtimestamp(block["timestamp"], UTC), [])
    return span or quiet, copies


def _copies(
    installed: Installed, blueprint: Blueprint, row: Extension, span: spans.Span
) -> Iterator[ExtensionLog]:
    kinds = [
        (role, event, installed[role].events[event])
        for role, events in blueprint.events.items()
        for event in events
    ]
    for (log, _), (role, event, kind) in itertools.product(span.logs, kinds):
        if args := booking.arguments(kind, log):
            yield ExtensionLog(
                extension=row,
                subject=blueprint.subject(role, event, args),
                event=event,
                args=_plain(args),
                transaction_hash=log["transactionHash"].to_0x_hex(),
                is_draft=row.is_rereading,
            )


def _plain(args: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _plain(value) if isinstance(value, Mapping) else value for name, value in args.items()}


def _lock_unchanged(row: Extension) -> bool:
    books.take_bridge()
    as_read = {"epoch": row.epoch, "block": row.block, "is_rereading": row.is_rereading}
    return Extension.objects.filter(name=row.name, **as_read).exists()


@locks.atomic
def _begin_rereading(row: Extension) -> None:
    if _lock_unchanged(row):
        row.logs.filter(is_draft=True).delete()
        Extension.objects.filter(name=row.name).update(
            epoch=Bridge.get_solo().epoch, block=None, log_count=0, is_rereading=True, stuck_since=None
        )


@locks.atomic
def _store(
    row: Extension,
    span: spans.Span,
    copies: list[ExtensionLog],
    contested: set[str],
    *,
    is_last: bool,
    now: datetime,
) -> None:
    """The owners that made an attempt fail are waited for in the next, so that games cannot starve it."""
    if not _lock_unchanged(row) or Bridge.get_solo().epoch != row.epoch:
        return
    for copy in copies:
        copy.pk = None  # An attempt that met a busy lock has set it.
    ExtensionLog.objects.bulk_create(copies)
    Extension.objects.filter(name=row.name).update(
        block=span.last,
        block_at=span.last_at,
        log_count=row.log_count + len(copies),
        is_rereading=row.is_rereading and not is_last,
        stuck_since=None,
    )
    if row.is_rereading:
        subjects = _end_rereading(row) if is_last else []
    else:
        subjects = list(dict.fromkeys(copy.subject for copy in copies))
    if not subjects:
        return
    if contested:
        locks.take(locks.Level.OWNER, *contested)
    try:
        BLUEPRINTS[row.name].apply(subjects, now=now)
    except locks.Busy as busy:
        contested.update(*busy.args)
        raise


def _end_rereading(row: Extension) -> list[str]:
    """The drafts take the place of the old copies. Return the subjects whose logs differ, oldest first."""
    old, new = histories = defaultdict[str, list[Any]](list), defaultdict[str, list[Any]](list)
    for log in row.logs.order_by("pk").iterator():
        histories[log.is_draft][log.subject].append((log.event, log.args))
    row.logs.filter(is_draft=False).delete()
    row.logs.update(is_draft=False)
    return [subject for subject in new | old if old[subject] != new[subject]]
