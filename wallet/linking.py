"""Which wallet is whose. The caller has made sure that the player holds its key."""

from datetime import datetime

from django.utils.translation import gettext as _
from eth_typing import ChecksumAddress

from core import live, locks
from core.refusals import Refusal
from players import limits
from players.models import Player
from wallet.ledger import books, staking
from wallet.models import Kind, Stake, Wallet


@locks.atomic
def link(*, player: Player, address: ChecksumAddress, is_practice: bool = False, now: datetime) -> Wallet:
    """Give the player this wallet, in place of any other."""
    staking.take_wallet(player, books.Name(Kind.TICKETS, address))
    if linked := Wallet.objects.filter(address=address).first():
        if linked.player != player:
            raise Refusal(_("That wallet is already linked to another account."), code="linked")
        return linked
    unlink(player=player)
    limits.share([limits.subject_of(player), address], now=now)
    return Wallet.objects.create(player=player, address=address, is_practice=is_practice)


@locks.atomic
def unlink(*, player: Player) -> None:
    """Tickets and rewards belong to the address, and are there again whenever it is linked."""
    staking.take_wallet(player)
    wallet = Wallet.objects.filter(player=player)
    if Stake.objects.filter(address__in=wallet.values("address"), spent_units=None).exists():
        raise Refusal(_("Tickets of this wallet are at stake. Finish that game first."), code="at_stake")
    wallet.delete()
    live.tell(player.pk)


def limit_subjects(player: Player) -> list[str]:
    return [
        limits.subject_of(player),
        *Wallet.objects.filter(player=player).values_list("address", flat=True),
    ]
