"""What keeps a visitor from buying and staking tickets: a break, a stop, or the site's conditions."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from players import limits
from players.models import Player
from wallet import admission, linking
from wallet.ledger import staking
from wallet.models import Bridge, Wallet


@dataclass(frozen=True)
class Barrier:
    break_until: datetime | None = None  # None for a stop
    is_final: bool = False  # the Game is wound down
    is_closing: bool = False
    refusal: Refusal | None = None  # of `admission`


def barrier_of(visitor: object, wallet: Wallet | None, *, now: datetime) -> Barrier | None:
    subjects = [limits.subject_of(visitor)] if isinstance(visitor, Player) else []
    subjects += [wallet.address] if wallet else []
    bridge = Bridge.get_solo()
    if not bridge.wound_down and (until := limits.strictest(subjects, now=now).excluded_until):
        return Barrier(until)
    if bridge.stops_staking:
        return Barrier(None, bridge.wound_down, settings.CLOSING)
    refusal = admission.refusal_of(visitor) if isinstance(visitor, Player) else None
    return Barrier(refusal=refusal) if refusal else None


def check_may_buy(player: Player, *, now: datetime) -> None:
    """Tickets cannot be turned back, so none are sold to someone who cannot play them."""
    limits.strictest(linking.limit_subjects(player), now=now).check_not_excluded(now)
    admission.check(player)
    if staking.is_stopped():
        raise Refusal(
            _("No tickets are sold while staff look into a problem. Try again later."), code="stopped"
        )
