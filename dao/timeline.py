"""A proposal's way so far, and what is still to come."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.utils.translation import gettext as _

from dao.models import OPEN, Proposal, State

VOTING_STAGES = 3


@dataclass(frozen=True)
class Stage:
    label: str
    at: datetime | None
    mark: Literal["done", "coming", "stopped"]


def timeline(proposal: Proposal) -> list[Stage]:
    state, cancelled_at = proposal.state, proposal.cancelled_at
    steps = [
        (_("Proposed"), "", proposal.created_at, True),
        (_("Voting opened"), _("Voting opens"), proposal.opens_at, state != State.PENDING),
        (_("Voting closed"), _("Voting closes"), proposal.closes_at, state not in OPEN),
        (
            _("Queued"),
            _("The site queues it, which starts the wait"),
            proposal.queued_at,
            bool(proposal.queued_at),
        ),
        (
            _("Time lock ended"),
            _("The wait ends"),
            proposal.unlocks_at,
            bool(proposal.queued_at) and state != State.QUEUED,
        ),
        (
            _("Executed"),
            _("The site executes it, and the Fund pays"),
            proposal.executed_at,
            bool(proposal.executed_at),
        ),
    ]
    stages = [
        Stage(done, at, "done") if is_done else Stage(coming, at, "coming")
        for done, coming, at, is_done in steps[: VOTING_STAGES if proposal.is_poll else None]
    ]
    if state == State.APPROVED:
        return [*stages, Stage(proposal.get_state_display(), proposal.closes_at, "done")]
    ends = {
        State.DEFEATED: proposal.closes_at,
        State.CANCELLED: cancelled_at,
        State.EXPIRED: proposal.expires_at,
    }
    if ended_at := ends.get(State(state)):
        past = [stage for stage in stages if stage.at and stage.at <= ended_at]
        return [*past, Stage(proposal.get_state_display(), ended_at, "stopped")]
    return stages
