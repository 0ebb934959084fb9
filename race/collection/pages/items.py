"""An item's page, its upgrade, and the market."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from core.refusals import Refusal
from players.models import Player
from race import economy, names
from race.collection import market, owning, upgrading
from race.collection.pages.posting import NumberField, posted
from race.models import Item, Voucher
from race.rules.equipment import MAX_LEVEL
from wallet import mw
from wallet.actions.plans import AmountField
from wallet.amounts import UNIT

PAGE_SIZE = 24
SORTS = {"brooms": False, "spells": True}


class UpgradeForm(forms.Form):
    level = NumberField()
    fuel_id = NumberField(error_messages={"required": gettext_lazy("Choose the item to burn.")})


class OfferForm(forms.Form):
    price_units = AmountField()


class BuyForm(forms.Form):
    price_units = NumberField()


@never_cache
def item_page(request: HttpRequest, item_id: int) -> HttpResponse:
    item, address = (
        get_object_or_404(Item.objects.select_related("wizard"), pk=item_id),
        owning.address_of(request.user.pk),
    )
    context = {
        "item": item,
        "kind": names.kinds()[item.kind],
        "is_own": item.owner == address and item.place != Item.Place.BURNT,
        "owner": Player.objects.filter(wallet__address=item.owner, is_active=True).first(),
        "is_listed": market.listed().filter(pk=item_id).exists(),
        "is_racing": owning.is_racing(item),
        "token": item.vouchers.filter(status=Voucher.Status.USED).first(),
        "max_level": MAX_LEVEL,
        "address": address,
        "mw_units": mw.balance(address) if address else 0,
    }
    return render(request, "race/collection/item.html", context)


@never_cache
def upgrade_page(request: HttpRequest, item_id: int) -> HttpResponse:
    item, address = get_object_or_404(Item, pk=item_id), owning.address_of(request.user.pk)
    context: dict[str, Any] = {"item": item}
    try:
        upgrading.check_upgradable(owning.own_item(address, item_id))
    except Refusal as refusal:
        context["obstacle"] = str(refusal)
    else:
        context |= {
            "after": Item(**item.traits._replace(level=item.level + 1)._asdict()),
            "fuel": upgrading.fuel_for(item)[:PAGE_SIZE],
            "price_units": economy.upgrade_mw(item.level) * UNIT,
            "mw_units": mw.balance(address),
        }
    return render(request, "race/collection/upgrade.html", context)


@never_cache
def market_page(request: HttpRequest) -> HttpResponse:
    sort, address = request.GET.get("sort", ""), owning.address_of(request.user.pk)
    items = (
        market.listed()
        .filter(**({"is_spell": SORTS[sort]} if sort in SORTS else {}))
        .order_by("price_units", "pk")
    )
    context = {
        "items": Paginator(items, PAGE_SIZE).get_page(request.GET.get("page")),
        "sort": sort if sort in SORTS else "",
        "address": address,
        "mw_units": mw.balance(address) if address else 0,
    }
    return render(request, "race/collection/market.html", context)


@posted(UpgradeForm)
def upgrade(request: HttpRequest, address: str, **fields: Any) -> str:
    item = upgrading.upgrade(address=address, now=timezone.now(), **fields)
    messages.success(request, _("%(item)s is at level %(level)d.") % {"item": item, "level": item.level})
    return item.get_absolute_url() + "?new"


@posted(OfferForm)
def offer(request: HttpRequest, address: str, **fields: Any) -> None:
    market.offer(address=address, **fields)


@posted(forms.Form)
def withdraw_offer(request: HttpRequest, address: str, item_id: int) -> None:
    market.offer(address=address, item_id=item_id, price_units=0)


@posted(BuyForm)
def buy(request: HttpRequest, address: str, **fields: Any) -> None:
    messages.success(request, _("%s is yours.") % market.buy(address=address, now=timezone.now(), **fields))
