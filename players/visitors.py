"""Who is asking: a player with an account, or a guest.

A guest is a random id in the session. To sit in a free room they get a `Player` that stands in for them.
It is never logged in, so whatever needs a login, a wallet or tickets is closed to it.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from random import choice, randrange
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import rates
from core.refusals import Refusal
from players.models import Player

View = Callable[..., HttpResponse]

GUEST, HAS_STAND_IN = "guest", "has_stand_in"
GUEST_MEMORY = timedelta(days=365)
# A school class or a party shares one address.
NEW_GUEST_RATE = "60/minute;300/hour"
GUESTS_ON_A_NETWORK = 10
# Translators: Any number of words, of at most 6 letters. Each must suit every animal, whatever its gender.
MOODS = gettext_lazy(
    "Bold Brave Bright Calm Clever Cosy Dizzy Eager Fuzzy Happy Jolly Keen Lucky Merry Sunny Swift Zippy"
)
# Translators: Any number of words, of at most 6 letters.
ANIMALS = gettext_lazy(
    "Badger Bee Falcon Ferret Fox Gecko Heron Koala Llama Lynx Moose Otter Owl Panda Puffin Seal Yak"
)

# Sent with `stand_in` and `player`, inside the transaction that gives a guest's games to an account.
guest_adopted = Signal()


def player_of(request: HttpRequest) -> Player:
    """For a view that requires a login, or has `visitor_required`."""
    player = visitor_of(request)
    assert player is not None
    return player


def visitor_in(user: object, session: SessionBase) -> Player | None:
    if isinstance(user, Player):
        return user
    if not session.get(HAS_STAND_IN):
        return None
    return Player.objects.filter(guest=session[GUEST], is_active=True).first()


def visitor_of(request: HttpRequest) -> Player | None:
    # An error page may be drawn for a request that never reached the middleware.
    if not hasattr(request, "user"):
        return None
    if isinstance(request.user, Player):
        return request.user
    if "fif.stand_in" not in request.META:
        request.META["fif.stand_in"] = visitor_in(request.user, request.session)
    stand_in: Player | None = request.META["fif.stand_in"]
    return stand_in


def known_visitor(request: HttpRequest) -> Player | None:
    """As `visitor_of`, but a guest only if the view has read them already."""
    user = getattr(request, "user", None)
    return user if isinstance(user, Player) else request.META.get("fif.stand_in")


def visitor_id(request: HttpRequest) -> int | None:
    return visitor.pk if (visitor := visitor_of(request)) else None


def visitor_required(view: View) -> View:
    """As `login_required`, but a guest who has a name passes too."""

    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponse:
        return view(request, **route) if visitor_of(request) else redirect_to_login(request.get_full_path())

    return checked


def guest_id(request: HttpRequest) -> UUID:
    """Makes a guest of a visitor who is nobody yet."""
    request.session.set_expiry(int(GUEST_MEMORY.total_seconds()))
    return UUID(request.session.setdefault(GUEST, str(uuid4())))


def welcome(request: HttpRequest) -> Player:
    """The visitor as a player. A guest gets a name the first time."""
    if visitor := visitor_of(request):
        return visitor
    if request.session.get(HAS_STAND_IN):
        raise Refusal(_("Staff have barred this guest from playing with others."), code="banned")
    if not rates.allow(NEW_GUEST_RATE, "new-guest", rates.network_of(request)):
        raise Refusal(_("Too many new guests have come from your network. Wait a while, or log in."))
    request.META["fif.stand_in"] = stand_in = _stand_in_for(guest_id(request))
    request.session[HAS_STAND_IN] = True
    return stand_in


def check_rate(request: HttpRequest, action: str, per_minute: int) -> None:
    """Guests are also counted by network, since a new guest is only a cleared cookie away."""
    visitor, counts = visitor_of(request), []
    if visitor:
        counts.append((per_minute, f"player:{visitor.pk}"))
    if visitor is None or visitor.is_guest:
        counts.append((per_minute * GUESTS_ON_A_NETWORK, rates.network_of(request)))
    if not all(rates.allow(f"{most}/minute;{20 * most}/hour", action, who) for most, who in counts):
        raise Refusal(_("That is a lot in a short time. Wait a minute and try again."), code="too_fast")


def _stand_in_for(guest: UUID) -> Player:
    """Its name has a space, which no chosen name can have."""
    digits = 0
    while (found := Player.objects.filter(guest=guest).first()) is None:
        number = str(randrange(10 ** (digits - 1), 10**digits)) if digits else ""
        name = _("%(mood)s %(animal)s") % {"mood": choice(MOODS.split()), "animal": choice(ANIMALS.split())}
        player = Player(username=f"{name} {number}".strip(), guest=guest)
        player.set_unusable_password()
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:
            digits = min(digits + 1, 6)
    return found


def context(request: HttpRequest) -> dict[str, object]:
    return {"visitor": SimpleLazyObject(lambda: visitor_of(request))}
