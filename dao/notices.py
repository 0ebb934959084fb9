"""Telling the members who can vote on a proposal."""

from datetime import datetime

from django.utils.translation import gettext_lazy as _

from core.words import Words
from dao import figures
from dao.models import OPEN, Proposal, State
from players.models import Notification, Player
from players.notifications import notify

KIND = Notification.Kind.DAO


def tell_members(proposal: Proposal, *, is_new: bool, now: datetime) -> None:
    """For a proposal whose state has just changed."""
    weighty = figures.voters(before=proposal.created_at).values("address")
    members = Player.objects.filter(wallet__address__in=weighty, is_active=True, bot__isnull=True)
    if proposal.state == State.CLOSING:
        members = members.exclude(wallet__address__in=proposal.votes.values("voter"))
        key, text = "closing", _("The vote on “%s” is about to close.")
    elif is_new and proposal.state in OPEN:
        members = members.exclude(wallet__address=proposal.proposer)
        key, text = (
            "new",
            _("A new poll: “%s”") if proposal.is_poll else _("A new proposal: “%s”"),
        )
    else:
        return
    if Player.objects.filter(wallet__address=proposal.proposer, bot__isnull=False).exists():
        # Bots propose every minute, which would bury all other news.
        members = members.exclude(
            pk__in=Notification.objects.filter(kind=KIND, is_read=False).values("player")
        )
    notify(
        members,
        KIND,
        key=f"proposal:{proposal.pk}:{key}",
        text=lambda: text % proposal,
        page=proposal.get_absolute_url(),
        now=now,
    )


def tell_voter(address: str, proposal: Proposal, *, key: str, text: Words, now: datetime) -> None:
    voter = Player.objects.filter(wallet__address=address, is_active=True)
    page = proposal.get_absolute_url()
    notify(voter, KIND, key=f"proposal:{proposal.pk}:{key}", text=text, page=page, now=now)
