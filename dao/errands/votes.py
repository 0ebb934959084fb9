"""The operator sends the votes that were signed, and their voters learn what became of them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from web3.contract.contract import ContractFunction

from dao import notices, operator, relaying
from dao.ballots import Ballot
from dao.models import Mirror, Proposal, SignedVote, Vote
from wallet.addresses import parse_address
from wallet.chain.client import Reverted
from wallet.chain.deployment import Deployment

Status = SignedVote.Status
# How long a vote waits for an operator that cannot send, before its voter is told.
PATIENCE = timedelta(hours=1)


def next_call(deployment: Deployment, now: datetime) -> ContractFunction | None:
    """A source of `wallet.bridge.errands`."""
    chain, fund = deployment.chain, deployment.fund.functions
    while signed := due(now).first():
        signed.put_off(now)
        voter = parse_address(signed.voter)
        if chain.has_code(voter):
            _end(signed, now, problem=str(relaying.SMART_WALLET))
            continue
        ballot = Ballot(int(signed.proposal_id, 16), voter, signed.support, signed.reason, signed.nonce)
        call = ballot.call(deployment, bytes.fromhex(signed.signature))
        refusal = operator.refusal_of(deployment, call)
        if refusal is None:
            return call
        # The signature was checked, so this means that the Fund expects another nonce.
        is_stale = isinstance(refusal, Reverted) and refusal.name == "GovernorInvalidSignature"
        if is_stale and not chain.read(fund.hasVoted(ballot.proposal_id, voter)):
            _end(signed, now, problem=_("Another vote of yours made its signature invalid. Vote again."))
    return None


def due(now: datetime) -> QuerySet[SignedVote]:
    """The Fund takes a voter's signatures only in the order of their nonces."""
    waiting = SignedVote.objects.filter(status=Status.WAITING)
    earlier = waiting.filter(voter=OuterRef("voter"), nonce__lt=OuterRef("nonce"))
    return waiting.filter(~Exists(earlier), due_at__lte=now).order_by("due_at", "pk")


def review(*, now: datetime) -> None:
    """End the votes that the mirror shows, and those whose time has run out. It needs no node."""
    waiting = SignedVote.objects.filter(status=Status.WAITING)
    if not waiting.exists() or not (mirror := Mirror.objects.filter(is_built=True).first()):
        return
    cast = Vote.objects.filter(proposal=OuterRef("proposal_id"), voter=OuterRef("voter"))
    for signed in waiting.filter(Exists(cast)):
        _end(signed, now)
    for proposal in Proposal.objects.filter(pk__in=waiting.values("proposal_id")).exclude(state=""):
        if not proposal.is_voting:
            problem = gettext_noop("Voting ended before it was sent.")
        elif mirror.chain_time(now) >= proposal.closes_at - relaying.margin(proposal) / 2:
            problem = gettext_noop(
                "The site could not send it in time. Send it yourself before voting closes."
            )
        else:
            continue
        for signed in waiting.filter(proposal_id=proposal.pk):
            _end(signed, now, problem=problem)
    if not operator.can_send():
        for signed in waiting.filter(due_at__lte=now - PATIENCE):
            _end(signed, now, problem=str(relaying.CANNOT_SEND))


@transaction.atomic
def _end(signed: SignedVote, now: datetime, *, problem: str = "") -> None:
    status = Status.FAILED if problem else Status.COUNTED
    unchanged = SignedVote.objects.filter(pk=signed.pk, status=Status.WAITING, signature=signed.signature)
    proposal = Proposal.objects.filter(pk=signed.proposal_id).first()
    if unchanged.update(status=status, problem=problem) and proposal:
        key = f"{status}:{signed.signature[:8]}"
        notices.tell_voter(signed.voter, proposal, key=key, text=lambda: _news_of(proposal, problem), now=now)


def _news_of(proposal: Proposal, problem: str) -> str:
    """The problem is stored in English."""
    if not problem:
        return _("Your vote on “%s” has arrived.") % proposal
    return " ".join([_("Your vote on “%s” has not arrived.") % proposal, _(problem)])
