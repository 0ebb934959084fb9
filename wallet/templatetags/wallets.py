import json
from datetime import datetime

from django import template
from django.conf import settings
from django.utils import timezone

from wallet.actions.sending import lack_of_gas
from wallet.amounts import UNIT, format_units

register = template.Library()
register.filter("json", json.dumps)
register.simple_tag(lack_of_gas)


@register.filter
def brief(units: int) -> str:
    """At most five characters, rounded down, for where there is no room for more."""
    scale, suffix = next(
        each
        for each in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**4, "k"), (0, ""))
        if units >= each[0] * UNIT
    )
    scaled = units // {"": 1, "k": 1000}.get(suffix, scale)
    kept = format_units(scaled)[: 5 - len(suffix)]
    return (kept.rstrip("0").rstrip(".") if "." in kept else kept) + suffix


@register.filter
def shortened(address: str) -> str:
    return f"{address[:6]}…{address[-4:]}"


@register.filter
def explorer_url(address_or_hash: str) -> str:
    """Empty where no explorer is set. The paths are those of EIP-3091."""
    if not (settings.EXPLORER_URL and address_or_hash):
        return ""
    return f"{settings.EXPLORER_URL}/{'address' if len(address_or_hash) == 42 else 'tx'}/{address_or_hash}"


@register.filter
def seconds_left(until: datetime) -> str:
    return str(max(0, int((until - timezone.now()).total_seconds())))
