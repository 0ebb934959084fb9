"""A player's collection, and summoning."""

from collections import Counter
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from engine import records, seeds
from race import art, economy, names
from race.collection import flying, owning, summoning, vouchers
from race.collection.pages.posting import posted
from race.models import Draw, Wizard
from rooms.forms import BytesField
from wallet import mw
from wallet.extensions import installing
from wallet.models import Account, Kind

PAGE_SIZE, HISTORY_SIZE = 24, 8
MAX_WIZARDS = 60


class SummonForm(forms.Form):
    wanted = forms.ChoiceField(choices=[(each, each) for each in (economy.BROOM, economy.SPELL)])
    draw_id = forms.UUIDField()
    player_bytes = BytesField()


@never_cache
def collection(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {
        "is_offered": installing.is_offered(owning.EXTENSION),
        "summon_mw": economy.SUMMON_MW,
        "odds": _odds(),
        "examples": [Wizard(kind=kind, look=kind + 1) for kind in range(len(names.WIZARDS))],
    }
    if address := owning.address_of(request.user.pk):
        draw, items = summoning.next_draw(address), owning.items_of(address).select_related("wizard")
        context |= {
            "address": address,
            "mw_units": mw.balance(address),
            "cap_left_units": flying.cap_left_units(address, None, now=timezone.now()),
            "wizards": owning.wizards_of(address).prefetch_related("items")[:MAX_WIZARDS],
            "items": Paginator(items.order_by("-pk"), PAGE_SIZE).get_page(request.GET.get("page")),
            "vouchers": vouchers.open_vouchers(address).select_related("item"),
            "draw_id": draw.pk,
            "commitment": seeds.commitment(bytes(draw.secret)),
            "history": _history(address),
            "now": timezone.now(),
        }
    return render(request, "race/collection/own.html", context)


@posted(SummonForm)
def summon(request: HttpRequest, address: str, **fields: Any) -> str:
    return summoning.summon(address=address, now=timezone.now(), **fields).get_absolute_url() + "?new"


def draw_record(request: HttpRequest, draw_id: UUID) -> HttpResponse:
    return records.as_file(get_object_or_404(Draw, pk=draw_id).record, f"summon-{draw_id}")


def _odds() -> list[dict[str, Any]]:
    counts, odds, least = Counter(map(art.rarity, range(economy.STRENGTHS))), [], 0
    for rarity, count in sorted(counts.items()):
        strengths = {"least": least, "most": least + count - 1}
        odds.append(
            {"rarity": rarity, "name": names.RARITIES[rarity], "percent": 100 * count / economy.STRENGTHS}
            | strengths
        )
        least += count
    return odds


def _history(address: str) -> list[dict[str, Any]]:
    if (purse := Account.objects.filter(kind=Kind.MW, address=address, label="").first()) is None:
        return []
    sides = ((True, purse.credits), (False, purse.debits))
    found: list[dict[str, Any]] = [
        {"transfer": each, "is_gain": is_gain}
        for is_gain, side in sides
        for each in side.order_by("-id")[:HISTORY_SIZE]
    ]
    return sorted(found, key=lambda entry: -entry["transfer"].pk)[:HISTORY_SIZE]
