"""Staff bar a player from chat, and lift that again. The account and its money are untouched."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.refusals import Refusal
from core.words import Words
from players import notifications
from players.models import Notification, Player
from rooms.models import Mute


@transaction.atomic
def mute(player: Player, *, why: StrOrPromise, until: datetime | None = None, now: datetime) -> None:
    """It replaces any earlier mute. A lazy `why` reaches the player in their language."""
    if player.has_staff_rights:
        raise Refusal(_("Staff cannot be muted. Take their staff status away first."))
    if not Mute.objects.filter(player=player, until=until).exists():
        Mute.objects.update_or_create(player=player, defaults={"created_at": now, "until": until})
        _tell(player, "muted", lambda: _news_of_mute(why, until, now), now)


def _news_of_mute(why: StrOrPromise, until: datetime | None, now: datetime) -> str:
    length = _("It lasts %s.") % timeuntil(until, now) if until else ""
    return " ".join(filter(None, [_("Staff have muted you in chat. You can still play."), length, str(why)]))


@transaction.atomic
def lift(player: Player, *, now: datetime) -> None:
    if Mute.objects.filter(player=player).delete()[0]:
        _tell(player, "unmuted", lambda: _("Staff have lifted your mute. You can write in chat again."), now)


def _tell(player: Player, about: str, text: Words, now: datetime) -> None:
    key, page = f"{about}:{now.isoformat()}", reverse("notifications")
    notifications.notify([player], Notification.Kind.ANNOUNCEMENT, key=key, text=text, page=page, now=now)
