"""Web pushes for a match call, an invitation or a reminder (RFC 8030 and 8292).

A push has no content. It wakes the browser's service worker, which asks the site what the news is.
"""

import hmac
import logging
import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from urllib.parse import urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from core import deadlines
from core.refusals import Refusal
from players.models import Player, PushTarget

logger = logging.getLogger(__name__)

PUSH = "push"  # the kind of the deadline
# A browser names the address that the site will call, so only those of the browsers' makers are taken.
SERVICES = (
    r"https://(fcm\.googleapis|[a-z0-9.-]+\.(push\.services\.mozilla|push\.apple|notify\.windows))\.com/"
)
MAX_TARGETS = 5
TIMEOUT_S = 3
KEPT_FOR_S = 120
GONE = (401, 403, 404, 410)


def public_key() -> str:
    point = _key(settings.SECRET_KEY).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


@transaction.atomic
def subscribe(player: Player, endpoint: str) -> None:
    if not re.fullmatch(rf"{SERVICES}[!-~]{{1,1900}}", endpoint):
        raise Refusal(_("This browser’s push service is not one that the site can use."))
    PushTarget.objects.update_or_create(endpoint=endpoint, defaults={"player": player})
    oldest = list(player.push_targets.order_by("-pk").values_list("pk", flat=True)[MAX_TARGETS:])
    PushTarget.objects.filter(pk__in=oldest).delete()
    Player.objects.filter(pk=player.pk).update(wants_push=True)


def unsubscribe(player: Player, endpoint: str) -> None:
    player.push_targets.filter(endpoint=endpoint.replace("\0", "")).delete()


def wake(players: Iterable[Player], *, now: datetime) -> None:
    for player in players:
        if player.wants_push:
            deadlines.wake(PUSH, player.pk, at=now)


def send(player_id: str, now: datetime) -> None:
    """Once only: a call that comes late is of no use."""
    for target in PushTarget.objects.filter(player=int(player_id), player__is_active=True):
        headers = {
            "Authorization": _signature(target.endpoint, now),
            "TTL": str(KEPT_FOR_S),
            "Urgency": "high",
        }
        try:
            answer = httpx.post(target.endpoint, headers=headers, timeout=TIMEOUT_S)
        except (httpx.InvalidURL, UnicodeError):
            target.delete()
        except httpx.HTTPError as error:
            logger.warning("A web push did not go out (%s).", type(error).__name__)
        else:
            if answer.status_code in GONE:
                target.delete()


@cache
def _key(secret: str) -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so every process has it."""
    digest = hmac.digest(secret.encode(), b"web push", "sha256")
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def _signature(endpoint: str, now: datetime) -> str:
    address = urlsplit(endpoint)
    claims = {
        "aud": f"{address.scheme}://{address.netloc}",
        "exp": now + timedelta(hours=1),
        "sub": settings.SITE_URL or "mailto:game@localhost",
    }
    return f"vapid t={jwt.encode(claims, _key(settings.SECRET_KEY), 'ES256')}, k={public_key()}"
