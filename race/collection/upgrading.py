"""Raising an item's level, for MW and another item."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine import entropy
from race import economy
from race.collection import owning
from race.models import Flight, Item
from race.rules.equipment import MAX_LEVEL
from wallet import mw
from wallet.amounts import UNIT
from wallet.models import Reason


def check_upgradable(item: Item) -> None:
    owning.check_changeable(item)
    if item.level >= MAX_LEVEL:
        raise Refusal(_("%s has the highest level.") % item, code="top")


def fuel_for(item: Item) -> QuerySet[Item]:
    """What could be burnt for it, the least valuable first."""
    spare = Item.objects.filter(
        owner=item.owner, is_spell=item.is_spell, place=Item.Place.SITE, wizard=None, price_units=0
    )
    return (
        spare.exclude(pk=item.pk).exclude(flights__status=Flight.Status.RACING).order_by("level", "strength")
    )


@locks.atomic
def upgrade(*, address: str, item_id: int, level: int, fuel_id: int, now: datetime) -> Item:
    """`level` is the one that the player saw it have, so that a form sent twice burns once."""
    owning.lock()
    item = owning.own_item(address, item_id)
    if item.level != level:
        text = _("%(item)s is at level %(level)d by now. Nothing more was burnt or charged.")
        raise Refusal(text % {"item": item, "level": item.level}, code="outdated")
    check_upgradable(item)
    fuel = owning.own_item(address, fuel_id)
    if fuel == item or fuel.is_spell != item.is_spell:
        raise Refusal(_("A broom takes another broom, and a spell another spell."))
    owning.check_spare(fuel)
    price = economy.upgrade_mw(level) * UNIT
    mw.charge(f"upgrade:{entropy.new_id()}", address, mw.SUPPLY, price, Reason.MW_UPGRADED, now=now)
    owning.hand_over(fuel, address, place=Item.Place.BURNT)
    item.level += 1
    item.save(update_fields=["level"])
    return item
