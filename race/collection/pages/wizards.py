"""All the wizards, and each one's page."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from players.models import Player
from race import economy, names
from race.collection import flying, owning
from race.collection.pages.posting import NumberField, posted
from race.models import Wizard
from wallet.extensions import installing
from wallet.network import contracts

PAGE_SIZE = 24
MAX_CHOICES = 100


class EquipForm(forms.Form):
    slot = NumberField()
    item_id = NumberField(required=False)


@never_cache
def gallery(request: HttpRequest) -> HttpResponse:
    wizards, is_for_sale = Wizard.objects.exclude(token_id=None), "for_sale" in request.GET
    wizards = (
        wizards.filter(price_units__gt=0).order_by("price_units", "pk")
        if is_for_sale
        else wizards.order_by("-token_id")
    )
    context = {
        "wizards": Paginator(wizards, PAGE_SIZE).get_page(request.GET.get("page")),
        "is_for_sale": is_for_sale,
    }
    return render(request, "race/collection/gallery.html", context)


@never_cache
def wizard_page(request: HttpRequest, token_id: int) -> HttpResponse:
    wizard = get_object_or_404(Wizard.objects.prefetch_related("items"), token_id=token_id)
    is_own, level = wizard.owner == owning.address_of(request.user.pk), wizard.level
    usable = owning.items_of(wizard.owner).filter(price_units=0).order_by("-level", "-strength")
    slots = [
        {
            "number": slot,
            "item": item,
            "choices": usable.filter(is_spell=slot != economy.BROOM_SLOT).exclude(pk=item.pk if item else 0)[
                : MAX_CHOICES * is_own
            ],
        }
        for slot, item in enumerate(wizard.slots)
    ]
    context = {
        "wizard": wizard,
        "kind": names.kinds()[wizard.kind],
        "is_own": is_own,
        "owner": Player.objects.filter(wallet__address=wizard.owner, is_active=True).first(),
        "slots": slots,
        "is_racing": flying.is_racing(wizard),
        "level_xp": economy.LEVELS[level - 1 : level + 1],
        "bonus_percent": economy.LEVEL_PERCENT * (level - 1),
    }
    return render(request, "race/collection/wizard.html", context)


@posted(EquipForm)
def equip(request: HttpRequest, address: str, **fields: Any) -> None:
    if fields["slot"] == economy.BROOM_SLOT:
        touched = Q(token_id=fields["token_id"]) | Q(items=fields["item_id"] or 0)
        wizards = owning.wizards_of(address).filter(touched).distinct()
        owning.check_unsold(installing.require(contracts(), owning.EXTENSION), wizards)
    owning.equip(address=address, **fields)
