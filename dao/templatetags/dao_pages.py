from datetime import datetime

from django import template
from django.utils.translation import ngettext_lazy

from dao import badges, demo_texts, text
from dao.models import Member, Mirror
from players.models import Player
from wallet.amounts import UNIT, show_units
from wallet.models import Wallet

SPANS_S = {
    24 * 3600: ngettext_lazy("%d day", "%d days"),
    3600: ngettext_lazy("%d hour", "%d hours"),
    60: ngettext_lazy("%d minute", "%d minutes"),
    1: ngettext_lazy("%d second", "%d seconds"),
}

register = template.Library()
register.filter("markdown", text.as_html)
register.filter("badge_text", badges.translated_text)
register.filter("badge_picture", badges.translated_picture)
register.filter("demo_text", demo_texts.translated)


@register.simple_tag
def dao_mirror() -> Mirror | None:
    return Mirror.objects.filter(is_built=True).first()


@register.simple_tag
def badge_holder(player: Player) -> Member | None:
    addresses = Wallet.objects.filter(player=player.pk).values("address")
    return Member.objects.filter(pk__in=addresses).exclude(badge_image="").first()


@register.filter
def percent_of(part: int, whole: int) -> str:
    """Rounded down to a tenth, so that 100 is never shown early, and with a point, as SVG needs."""
    tenths = min(1000, 1000 * part // whole) if whole else 0
    return f"{tenths // 10}.{tenths % 10}".removesuffix(".0")


@register.filter
def at_least(units: int) -> str:
    """A threshold, rounded up to two decimals, so that reaching what is shown is always enough."""
    return show_units(units + -units % (UNIT // 100))


@register.filter
def site_time(at: datetime, mirror: Mirror) -> datetime:
    """For a countdown, which runs on the site's clock."""
    return at - mirror.lead


@register.filter
def duration(seconds: int) -> str:
    span_s = next(each for each in SPANS_S if seconds % each == 0)
    return str(SPANS_S[span_s] % (seconds // span_s))
