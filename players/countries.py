"""Where a player is, by the word of the operator's proxy, and whether paid play is allowed there."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from core.remembering import remembered
from players.models import Countries, Player

# What proxies send for an unknown place. Tor's "T1" is no pair of letters anyway.
UNKNOWN = ("XX", "ZZ")


@remembered(Countries)
def rules() -> Countries:
    return Countries.objects.first() or Countries()


def are_limited() -> bool:
    return rules().rule != Countries.Rule.ANY


def allows(country: str) -> bool:
    limits = rules()
    if limits.rule == Countries.Rule.ANY:
        return True
    return bool(country) and (country in limits.codes) == (limits.rule == Countries.Rule.ONLY)


def outermost_proxy(request: HttpRequest) -> str:
    """Its address, as the next proxy or this server saw it. No client can choose that."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    count = settings.ALLAUTH_TRUSTED_PROXY_COUNT
    return str(hops[-count]).strip() if 0 < count < len(hops) else ""


def country_of(request: HttpRequest, limits: Countries) -> str:
    """Empty unless the request came through the proxy that the operator has named."""
    code = request.headers.get(limits.header, "").strip().upper()
    with suppress(ValueError):
        proxy = ip_address(outermost_proxy(request))
        is_trusted = any(proxy in ip_network(each) for each in limits.proxies)
        if is_trusted and re.fullmatch("[A-Z]{2}", code) and code not in UNKNOWN:
            return code
    return ""


class NoteCountry(MiddlewareMixin):
    """On the player, so that the one place which takes stakes can ask for it."""

    def process_request(self, request: HttpRequest) -> None:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES or not are_limited():
            return
        player, country = request.user, country_of(request, rules())
        if isinstance(player, Player) and player.country != country:
            player.country = country
            player.save(update_fields=["country"])
