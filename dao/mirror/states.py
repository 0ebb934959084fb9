"""A proposal's state changes with time as well as with logs."""

from datetime import datetime, timedelta

from django.db import transaction

from core import live
from dao import notices
from dao.mirror.following import TOPIC
from dao.models import Mirror, Proposal, State
from wallet.models import Bridge

LONGEST_WARNING = timedelta(days=1)


def state_of(proposal: Proposal, at: datetime, *, complete_until: datetime) -> tuple[State, datetime | None]:
    """The state, and when time alone will end it.

    The mirror holds every vote cast before `complete_until`.
    """
    if proposal.executed_at:
        return State.EXECUTED, None
    if proposal.cancelled_at:
        return State.CANCELLED, None
    warning = min(LONGEST_WARNING, (proposal.closes_at - proposal.opens_at) / 3)
    for state, until in (
        (State.PENDING, proposal.opens_at),
        (State.ACTIVE, proposal.closes_at - warning),
        (State.CLOSING, proposal.closes_at),
    ):
        if at < until:
            return state, until
    if complete_until < proposal.closes_at:
        return State.COUNTING, proposal.closes_at
    if not (proposal.has_quorum and proposal.has_majority):
        return State.DEFEATED, None
    if proposal.is_poll:
        return State.APPROVED, None
    if at >= proposal.expires_at:
        return State.EXPIRED, None
    if proposal.unlocks_at is None:
        return State.PASSED, proposal.expires_at
    return (
        (State.QUEUED, proposal.unlocks_at)
        if at < proposal.unlocks_at
        else (State.READY, proposal.expires_at)
    )


def advance(*, now: datetime) -> None:
    """Move on the proposals that are due. It needs no node."""
    mirror = Mirror.objects.filter(is_built=True).first()
    if mirror is None or not Proposal.objects.filter(due_at__lte=mirror.chain_time(now)).exists():
        return
    with transaction.atomic():
        mirror = Mirror.locked()
        at, complete_until = mirror.chain_time(now), _complete_until(mirror)
        if complete_until is None:
            return
        for proposal in Proposal.objects.filter(due_at__lte=at).defer("description", "calls"):
            before = proposal.state
            proposal.state, proposal.due_at = state_of(proposal, at, complete_until=complete_until)
            proposal.save(update_fields=["state", "due_at"])
            if proposal.state != before:
                notices.tell_members(proposal, is_new=not before, now=now)
                live.publish(TOPIC)


def _complete_until(mirror: Mirror) -> datetime | None:
    """None while the mirror is being rebuilt."""
    if not mirror.is_built or mirror.block_at is None:
        return None
    bridge = Bridge.get_solo()
    if bridge.checked_at and bridge.head_block == mirror.block:
        # The node had no later block when it was last asked.
        return max(mirror.block_at, mirror.chain_time(bridge.checked_at))
    return mirror.block_at
