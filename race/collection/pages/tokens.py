"""The pictures, and the metadata that wallets and marketplaces read.

ERC-721 has one address for a token and no list of languages, so the metadata is in the request's language.
"""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.vary import vary_on_headers

from race import art, economy, names
from race.models import Item, Voucher, Wizard
from race.rules.equipment import MAX_LEVEL

ANYWHERE = {"Access-Control-Allow-Origin": "*"}
KINDS, LOOKS = range(len(names.WIZARDS)), range(2**32)
kept_a_week = cache_control(public=True, max_age=7 * 24 * 3600)
by_language = vary_on_headers("Accept-Language", "Cookie")


@kept_a_week
def wizard_picture(request: HttpRequest, kind: int, look: int, level: int) -> HttpResponse:
    if kind not in KINDS or look not in LOOKS or not 1 <= level <= len(economy.LEVELS):
        raise Http404
    return _picture(art.wizard(kind, look, level))


@kept_a_week
def item_picture(request: HttpRequest, **traits: int) -> HttpResponse:
    ranges = (range(2), KINDS, KINDS, range(economy.STRENGTHS), range(1, MAX_LEVEL + 1), LOOKS)
    if any(traits[name] not in allowed for name, allowed in zip(economy.Traits._fields, ranges, strict=True)):
        raise Http404
    return _picture(Item(**traits).artwork)


@by_language
def wizard_metadata(request: HttpRequest, token_id: int) -> HttpResponse:
    wizard = get_object_or_404(Wizard, token_id=token_id)
    traits = {
        _("Kind"): wizard.kind_name,
        _("Affinity"): names.AFFINITIES[wizard.kind],
        _("Level"): wizard.level,
    }
    description = _("A wizard of Find it First's broom race. Its level stays with it when it is sold.")
    return _metadata(request, wizard, f"{wizard} #{token_id}", description, traits)


@by_language
def item_metadata(request: HttpRequest, token_id: int) -> HttpResponse:
    """Also for an open voucher, since a marketplace asks before the site has booked the block."""
    live = Voucher.objects.filter(status__in=[Voucher.Status.OPEN, Voucher.Status.USED])
    if (item := get_object_or_404(live, pk=token_id).item) is None:
        raise Http404
    traits = {_("Kind"): item.kind_name} | ({_("Affinity"): item.affinity_name} if item.is_spell else {})
    figures = {_("Rarity"): item.rarity_name, _("Strength"): item.strength, _("Level"): item.level}
    description = _("Equipment for Find it First's broom race. It works for whoever holds it.")
    return _metadata(request, item, str(item), description, traits | figures)


def _picture(artwork: art.Artwork) -> HttpResponse:
    return HttpResponse(artwork.svg, "image/svg+xml", headers=ANYWHERE)


def _metadata(
    request: HttpRequest, token: Wizard | Item, name: str, description: str, traits: dict[str, Any]
) -> HttpResponse:
    def absolute(path: str) -> str:
        return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)

    metadata = {
        "name": name,
        "description": description,
        "image": absolute(token.picture),
        "external_url": absolute(token.get_absolute_url()),
        "attributes": [
            {"trait_type": key, "value": value} for key, value in (token.shown_traits | traits).items()
        ],
    }
    return JsonResponse(metadata, headers=ANYWHERE)
