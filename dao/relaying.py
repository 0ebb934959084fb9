"""Taking a signed vote for the operator to send. Only one that the Fund would count is stored."""

from datetime import datetime, timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from eth_typing import ChecksumAddress

from core import rates
from core.refusals import Refusal
from dao import figures, operator
from dao.ballots import Ballot
from dao.models import Mirror, Proposal, SignedVote
from wallet.amounts import UNIT
from wallet.bridge.news import tell_owners
from wallet.chain.deployment import Deployment
from wallet.signals import wake_settling

RATE = "20/day"
MIN_WEIGHT_UNITS = UNIT
MAX_MARGIN = timedelta(hours=4)
VOTED = gettext_lazy("You have voted on this already, and a vote cannot be changed.")
NO_WEIGHT = gettext_lazy("You had no votes when this was proposed. Votes come from claiming a win.")
CANNOT_SEND = gettext_lazy("The site cannot send votes just now. Send yours yourself.")
# The Fund asks such a wallet's code whether it has signed, and that code could burn any amount of gas.
SMART_WALLET = gettext_lazy("The site cannot send a smart wallet’s vote. Send it yourself.")


def margin(proposal: Proposal) -> timedelta:
    """How long before the close the site stops taking votes. Halfway through, it gives up on unsent ones."""
    return min(MAX_MARGIN, (proposal.closes_at - proposal.opens_at) / 6)


def check_may_vote(proposal: Proposal, voter: str) -> None:
    if not proposal.is_voting:
        raise Refusal(_("This proposal is not open for voting."), code="closed")
    if proposal.votes.filter(voter=voter).exists():
        raise Refusal(VOTED, code="voted")
    if not figures.weight_units(voter, before=proposal.created_at):
        raise Refusal(NO_WEIGHT, code="no_weight")


def obstacle(proposal: Proposal, voter: str, now: datetime) -> Refusal | None:
    """Why a voter has to send this vote themselves. It asks the node nothing."""
    if _waiting(voter).filter(proposal_id=proposal.pk).exists():
        reason = _("Your signed vote is on its way already. If you send one too, the first to arrive counts.")
        return Refusal(reason, code="waiting")
    if not operator.can_send():
        reason = str(CANNOT_SEND)
    elif Mirror.objects.get().chain_time(now) >= proposal.closes_at - margin(proposal):
        reason = _("Voting closes too soon for the site to send your vote. Send it yourself.")
    elif figures.weight_units(voter, before=proposal.created_at) < MIN_WEIGHT_UNITS:
        reason = _("The site pays the gas only for a weight of 1 or more. Send your vote yourself.")
    else:
        return None
    return Refusal(reason, code="send_yourself")


def prepare(
    deployment: Deployment,
    proposal: Proposal,
    voter: ChecksumAddress,
    support: int,
    reason: str,
    now: datetime,
) -> Ballot:
    """The ballot to sign. Raises a Refusal, or ChainError."""
    _check(proposal, voter, now)
    return Ballot(proposal.chain_id, voter, support, reason, _next_nonce(deployment, proposal, voter))


def accept(
    deployment: Deployment, proposal: Proposal, ballot: Ballot, signature: bytes, now: datetime
) -> None:
    """Raises a Refusal, or ChainError. The same signature a second time changes nothing."""
    # First, so that a stranger can use up neither the voter's rate nor the node's quota.
    if not (verified := ballot.verified(signature)):
        raise Refusal(_("That signature is not this voter’s, or is for another vote."), code="bad_signature")
    own = SignedVote.objects.filter(proposal_id=proposal.pk, voter=ballot.voter)
    if own.filter(signature=verified.hex()).exclude(status=SignedVote.Status.FAILED).exists():
        return
    _check(proposal, ballot.voter, now)
    stale = Refusal(_("You have signed another vote meanwhile. Sign this one again."), code="wrong_nonce")
    if ballot.nonce != _next_nonce(deployment, proposal, ballot.voter):
        raise stale
    if not rates.allow(RATE, "signed vote", ballot.voter):
        raise Refusal(
            _("The site sends 20 votes a day for you. Send this one yourself."), code="send_yourself"
        )
    try:
        _store(proposal, ballot, verified, now)
    except IntegrityError:
        raise stale from None


def _check(proposal: Proposal, voter: str, now: datetime) -> None:
    check_may_vote(proposal, voter)
    if refusal := obstacle(proposal, voter, now):
        raise refusal


def _next_nonce(deployment: Deployment, proposal: Proposal, voter: ChecksumAddress) -> int:
    """The Fund keeps one nonce for each voter, so a vote that waits holds one too."""
    chain, fund = deployment.chain, deployment.fund.functions
    if chain.has_code(voter):
        raise Refusal(SMART_WALLET, code="send_yourself")
    if chain.read(fund.hasVoted(proposal.chain_id, voter)):
        raise Refusal(VOTED, code="voted")
    held = set(_waiting(voter).values_list("nonce", flat=True))
    return next(nonce for nonce in count(int(chain.read(fund.nonces(voter)))) if nonce not in held)


def _waiting(voter: str) -> QuerySet[SignedVote]:
    return SignedVote.objects.filter(voter=voter, status=SignedVote.Status.WAITING)


@transaction.atomic
def _store(proposal: Proposal, ballot: Ballot, signature: bytes, now: datetime) -> None:
    key = {"proposal_id": proposal.pk, "voter": ballot.voter}
    SignedVote.objects.filter(**key).exclude(status=SignedVote.Status.WAITING).delete()
    SignedVote.objects.create(
        **key,
        support=ballot.support,
        reason=ballot.reason,
        nonce=ballot.nonce,
        signature=signature.hex(),
        due_at=now,
    )
    wake_settling(now=now)
    tell_owners(ballot.voter)
