"""The one-time link that makes the first staff account."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Refusal
from players.models import FirstStaffLink, Player

LIFETIME = timedelta(hours=24)


def first_staff_path() -> str | None:
    """A new link, or None once there is staff. Earlier links stay good, as each server prints its own."""
    if _staff_exists():
        FirstStaffLink.objects.all().delete()
        return None
    FirstStaffLink.objects.filter(expires_at__lte=timezone.now()).delete()
    token = secrets.token_urlsafe(32)
    FirstStaffLink.objects.create(digest=_digest(token), expires_at=timezone.now() + LIFETIME)
    return reverse("first_staff", args=[token])


def check_link(token: str) -> None:
    if _staff_exists():
        raise Refusal(_("This site has a staff account already. Staff can add more in the admin."))
    if not FirstStaffLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).exists():
        raise Refusal(_("It is incomplete, or more than a day old. Start the server again for a new one."))


@transaction.atomic
def appoint(token: str, get_player: Callable[[], Player]) -> Player:
    """Use up the link. `get_player` is called only if it is good, so a refusal leaves no account behind."""
    # All links are locked, so that two different ones used at once make one staff account too.
    list(FirstStaffLink.objects.select_for_update().order_by("pk"))
    check_link(token)
    player = get_player()
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"])
    FirstStaffLink.objects.all().delete()
    return player


def _staff_exists() -> bool:
    return Player.objects.filter(is_staff=True).exists()


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
