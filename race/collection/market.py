"""Selling items to other players for MW."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine import entropy
from players import notifications
from players.models import Notification, Player
from race.collection import owning
from race.models import Item
from wallet import mw
from wallet.amounts import UNIT, format_units
from wallet.bridge.news import tell_owners
from wallet.models import Reason, Wallet

MAX_PRICE_MW = 1_000_000


def listed() -> QuerySet[Item]:
    banned = Wallet.objects.filter(player__is_active=False).values("address")
    return Item.objects.filter(price_units__gt=0).exclude(owner__in=banned)


@locks.atomic
def offer(*, address: str, item_id: int, price_units: int) -> None:
    """A price of 0 takes it off the market."""
    owning.lock()
    item = owning.own_item(address, item_id)
    if not 0 <= price_units <= MAX_PRICE_MW * UNIT:
        raise Refusal(_("A price is at most %d MW.") % MAX_PRICE_MW)
    item.price_units = 0
    if price_units:
        owning.check_spare(item)
    item.price_units = price_units
    item.save(update_fields=["price_units"])
    tell_owners(address)


@locks.atomic
def buy(*, address: str, item_id: int, price_units: int, now: datetime) -> Item:
    """`price_units` is the price that the buyer saw."""
    owning.lock()
    if owning.items_of(address).filter(pk=item_id).exists():
        raise Refusal(_("That item is yours already. Nothing was charged."), code="own")
    if (item := listed().filter(pk=item_id).first()) is None:
        raise Refusal(
            _("That item has been sold, or taken off the market. Nothing was charged."), code="sold"
        )
    price = format_units(item.price_units)
    if item.price_units != price_units:
        raise Refusal(_("Its price has changed to %s MW. Nothing was charged.") % price, code="price")
    key, seller = f"market:{item.pk}:{entropy.new_id()}", item.owner
    mw.charge(key, address, mw.purse(seller), price_units, Reason.MW_TRADED, now=now)
    owning.hand_over(item, address, place=Item.Place.SITE)
    notifications.notify(
        Player.objects.filter(wallet__address=seller),
        Notification.Kind.REWARD,
        key=key,
        text=lambda: _("You sold %(item)s for %(price)s MW.") % {"item": item, "price": price},
        page=item.get_absolute_url(),
        now=now,
    )
    return item
