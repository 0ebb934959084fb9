from datetime import datetime
from math import ceil

from django import template
from django.utils import timezone
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def time_left(until: datetime | None) -> str:
    """A countdown's first text. static/fifsite/js/times.js keeps it running, in the same form."""
    if not until:
        return ""
    minutes, seconds = divmod(max(0, ceil((until - timezone.now()).total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    if days:
        return _("{days} d {hours} h").format(days=days, hours=hours)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
