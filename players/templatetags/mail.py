from django import template
from django.conf import settings

from players import emails
from players.models import Player

register = template.Library()


@register.simple_tag
def mail_is_printed() -> bool:
    return settings.EMAIL_BACKEND == "django.core.mail.backends.console.EmailBackend"


@register.filter
def confirmed_address(player: Player) -> str | None:
    return emails.confirmed_address(player.pk)
