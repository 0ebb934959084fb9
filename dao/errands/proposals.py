"""The operator queues a proposal that has passed, and executes it after its time lock."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef
from web3.contract.contract import ContractFunction

from core import rates
from dao import figures
from dao.models import Attempt, Mirror, Proposal, State
from dao.operator import refusal_of
from dao.payments import effects_of
from wallet.chain.deployment import Deployment
from wallet.models import Bridge

# The operator pays the gas, and whoever holds the quorum can pass any number of tiny proposals.
CALL_RATE = "40/day"


def next_call(deployment: Deployment, now: datetime) -> ContractFunction | None:
    """A source of `wallet.bridge.errands`."""
    fund = deployment.fund.functions
    for proposal in due(now):
        attempt, _ = Attempt.objects.get_or_create(
            proposal_id=proposal.pk, state=proposal.state, defaults={"due_at": now}
        )
        attempt.put_off(now)
        call = (fund.queue if proposal.state == State.PASSED else fund.execute)(*proposal.contents)
        if not refusal_of(deployment, call) and rates.allow(CALL_RATE, "carry-proposals", "operator"):
            return call
    return None


def due(now: datetime) -> Iterator[Proposal]:
    """Oldest first. Those that the mirror knows a cap to refuse are left out, and so cost no request."""
    put_off = Attempt.objects.filter(proposal_id=OuterRef("pk"), state=OuterRef("state"), due_at__gt=now)
    carried = Proposal.objects.filter(~Exists(put_off), state__in=[State.PASSED, State.READY])
    proposals = list(carried.defer("description").order_by("number"))
    if proposals and (mirror := Mirror.objects.filter(is_built=True).first()):
        yield from (proposal for proposal in proposals if _is_within_caps(mirror, proposal, now))


def _is_within_caps(mirror: Mirror, proposal: Proposal, now: datetime) -> bool:
    units = effects_of(proposal.calls)[0].total_units
    if proposal.state == State.PASSED and not Bridge.get_solo().wound_down:
        # Earlier payments may leave the caps before its time lock ends. Its votes cannot grow.
        needed = mirror.terms.votes_needed_units(units, paid_units=0)
    elif units > figures.funds(mirror, now).spendable_units:
        return False
    else:
        needed = figures.votes_needed_units(mirror, units, now)
    return needed is not None and proposal.for_units >= needed
