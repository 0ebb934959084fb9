"""Telling a player what the chain has done for their wallet."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from core import live
from players.models import Notification, Player
from players.notifications import notify
from wallet.amounts import UNIT, format_units
from wallet.models import Claim, Kind, Wallet


def tell_owners(*addresses: str) -> None:
    for player_id in Wallet.objects.filter(address__in=addresses).values_list("player", flat=True):
        live.tell(player_id)


def tell_of_grant(address: str, kind: Kind, units: int, *, key: str, now: datetime) -> None:
    if kind == Kind.TICKETS:
        text = (
            _("The Fund has given you %s ticket.")
            if units == UNIT
            else _("The Fund has given you %s tickets.")
        )
    else:
        text = (
            _("The Fund has given you %s token.") if units == UNIT else _("The Fund has given you %s tokens.")
        )
    owner = Player.objects.filter(wallet__address=address, is_active=True)
    page = reverse("wallet_history")
    notify(
        owner, Notification.Kind.REWARD, key=key, text=lambda: text % format_units(units), page=page, now=now
    )


def note_claim(address: str) -> None:
    """The news that a reward can be claimed is out of date, and so are the pages that offer it."""
    for player in Player.objects.filter(wallet__address=address):
        # Where the operator claims, the news says that the reward is being paid, which stays true.
        if not Claim.objects.filter(reward__address=address, due_at__isnull=False).exists():
            unread = player.notifications.filter(kind=Notification.Kind.REWARD, is_read=False)
            unread.filter(page=reverse("wallet")).update(is_read=True)
        live.tell(player.pk)
