"""Keeps the mirror up with the indexer. Safe to run twice, late or in parallel."""

import base64
import itertools
import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core import live
from dao.mirror import logs
from dao.models import Checkpoint, Holder, Income, Member, Minting, Mirror, Payout, Proposal, Vote
from dao.terms import Terms
from wallet.binding import check_once
from wallet.bridge import bookmarks, indexer, pace
from wallet.bridge.news import tell_owners
from wallet.chain import spans
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.models import Bridge

TOPIC = "dao"
COPIES = (Checkpoint, Holder, Income, Member, Minting, Payout, Vote, Proposal)


def follow(deployment: Deployment) -> bool:
    """One round, of bounded length. Return True if it has caught up. Raises ChainError if the node fails."""
    return _advance(deployment, pace.steps_of_round())


def catch_up(deployment: Deployment) -> None:
    """Copy every block that the indexer has booked. Raises ChainError if the node fails."""
    _advance(deployment, itertools.count())


def _advance(deployment: Deployment, steps: Iterable[int]) -> bool:
    for _ in steps:
        if _step(deployment):
            continue
        if not (member := Member.objects.filter(badge_block__isnull=False).first()):
            return True
        _read_badge(deployment, member)
    return False


def start_over(deployment: Deployment) -> None:
    """The node is asked first, so that with it down the old copy stays."""
    check_once(deployment.chain)
    read, treasury = deployment.chain.read, deployment.treasury.functions
    terms = Terms(
        read(treasury.cap()),
        read(treasury.base()),
        read(treasury.step()),
        *read(deployment.fund.functions.rules()),
        *([read(deployment.fund.functions.payoutPercent())] if deployment.version > 1 else []),
    )
    fresh = Mirror(id=1, epoch=Bridge.get_solo().epoch, parameters=asdict(terms))
    with transaction.atomic():
        Mirror.objects.get_or_create(id=1, defaults={"epoch": fresh.epoch, "parameters": fresh.parameters})
        Mirror.locked()
        for model in COPIES:
            model.objects.all().delete()
        fresh.save()


def _step(deployment: Deployment) -> bool:
    bridge, mirror = Bridge.get_solo(), Mirror.objects.first()
    if bridge.indexed_block is None:
        return False
    if mirror is None or mirror.epoch != bridge.epoch:
        start_over(deployment)
        return True
    first = deployment.first_block if mirror.block is None else mirror.block + 1
    if first > bridge.indexed_block:
        return False
    watched = [
        each.address for each in (deployment.treasury, deployment.fund, deployment.votes, deployment.badge)
    ]
    span = _read(deployment, bridge, first, bridge.indexed_block)
    block_at, is_last = span.last_at, span.last == bridge.indexed_block
    own_logs = [(log, at) for log, at in span.logs if log["address"] in watched]

    with transaction.atomic():
        latest = Mirror.locked()
        if (latest.epoch, latest.block) != (mirror.epoch, mirror.block):
            return True  # Another process has copied these.
        logs.apply(deployment, latest, own_logs)
        latest.block, latest.block_at = span.last, block_at
        latest.lead = max(timedelta(), block_at - timezone.now())
        latest.is_built |= is_last
        latest.save()
        if own_logs or not mirror.is_built:
            live.publish(TOPIC)
    return not is_last


def _read(deployment: Deployment, bridge: Bridge, first: int, indexed: int) -> spans.Span:
    chain, bookmark = deployment.chain, bookmarks.stored(bridge)
    if bookmark and bookmark.quiet_since < first:
        return spans.Span(indexed, bridge.indexed_hash, datetime.fromtimestamp(bookmark.timestamp, UTC), [])
    last = min(indexed, first + spans.widest(chain) - 1)
    span = indexer.read_span(deployment, first, last, head=bridge.head_block or indexed).span
    if bridge.indexed_hash != (span.last_hash if span.last == indexed else spans.hash_of(chain, indexed)):
        raise ChainError("The node is on another fork than the one that the ledger has booked.")
    return span


def _read_badge(deployment: Deployment, member: Member) -> None:
    """At the newest block, since most nodes keep no old state. By its number, or one that lags would do."""
    chain = deployment.chain
    block = max(chain.head(), member.badge_block or 0)
    uri = chain.read(deployment.badge.functions.uri(int(member.address, 16)), block)
    metadata = json.loads(base64.b64decode(uri.partition(",")[2]))
    Member.objects.filter(pk=member.pk, badge_block=member.badge_block).update(
        badge_block=None, badge_image=metadata["image"], badge_name=metadata["name"]
    )
    tell_owners(member.address)
