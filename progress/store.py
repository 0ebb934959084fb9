"""Buying for tickets, and wearing what one owns."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from core import locks, switches
from core.refusals import Refusal
from players.models import Player
from progress.catalogue import Item, Kind, keys_owned_by
from progress.models import Purchase
from wallet.amounts import UNIT
from wallet.ledger import books, staking


@locks.atomic
def buy(*, player: Player, item: Item, once: UUID, now: datetime) -> Purchase:
    """It is staked and spent at once, so that play limits bind it. Repeating `once` buys nothing more."""
    locks.take_players(player.pk)
    key = f"store:{player.pk}:{item.key}:{once}"
    if earlier := Purchase.objects.filter(key=key).first():
        return earlier
    if not switches.is_on(switches.STORE):
        raise Refusal(_("The store is closed for now. Nothing was charged."), code="off")
    if item.tickets is None:
        raise Refusal(_("That is not for sale. A milestone gives it."))
    if item.key in keys_owned_by(player.pk):
        raise Refusal(_("You own that already. Nothing was charged."))
    staked = staking.stake(player=player, units=item.tickets * UNIT, key=key, now=now)
    staking.close_stake(staked, spent_units=staked.units, into=books.FEES, now=now)
    item.give_to(player)
    if item.is_cosmetic:
        wear(player, item.kind, item.style)
    return Purchase.objects.create(key=key, player=player, item=item.key, tickets=item.tickets, bought_at=now)


def wear(player: Player, kind: Kind, style: str) -> None:
    """An empty style takes it off."""
    if style and f"{kind}-{style}" not in keys_owned_by(player.pk):
        raise Refusal(_("You do not own that yet."))
    setattr(player, kind, style)
    player.save(update_fields=[kind.value])
