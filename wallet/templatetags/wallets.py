import json
from datetime import datetime, timedelta

from django import template
from django.conf import settings
from django.utils import timezone

from wallet import holdings
from wallet.actions.sending import lack_of_gas
from wallet.amounts import UNIT, format_units, show_units
from wallet.models import Reward

SCALES = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))
ASK_AGAIN_AFTER = timedelta(seconds=15)

register = template.Library()
register.filter("json", json.dumps)
register.simple_tag(lack_of_gas)


@register.simple_tag
def reward_stage(reward: Reward | None) -> str:
    return holdings.stage_of(reward, now=timezone.now()) if reward else ""


@register.simple_tag
def next_try() -> datetime:
    """No news says that a node answers again."""
    return timezone.now() + ASK_AGAIN_AFTER


@register.filter
def brief(units: int) -> str:
    """At most five characters, for where there is no room for more."""
    scale, suffix = next(((scale, suffix) for scale, suffix in SCALES if units >= 10 * scale * UNIT), (1, ""))
    if units < 100 * UNIT:
        return show_units(units if units >= UNIT // 100 else 0)
    kept = format_units(units // scale)[: 5 - len(suffix)]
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
