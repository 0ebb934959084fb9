"""What keeps a visitor from buying and staking tickets just now: their break, or a stop of all stakes."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from players import limits
from players.models import Player
from wallet import linking
from wallet.ledger import staking
from wallet.models import Bridge, Wallet


@dataclass(frozen=True)
class Barrier:
    break_until: datetime | None = None  # None for a stop
    is_final: bool = False  # the Game is wound down
    is_closing: bool = False


def barrier_of(visitor: object, wallet: Wallet | None, *, now: datetime) -> Barrier | None:
    subjects = [limits.subject_of(visitor)] if isinstance(visitor, Player) else []
    subjects += [wallet.address] if wallet else []
    bridge = Bridge.get_solo()
    if not bridge.wound_down and (until := limits.strictest(subjects, now=now).excluded_until):
        return Barrier(until)
    return Barrier(None, bridge.wound_down, settings.CLOSING) if bridge.stops_staking else None


def check_may_buy(player: Player, *, now: datetime) -> None:
    """Tickets cannot be turned back, so none are sold to someone who cannot play them."""
    limits.strictest(linking.limit_subjects(player), now=now).check_not_excluded(now)
    if staking.is_stopped():
        raise Refusal(
            _("No tickets are sold while staff look into a problem. Try again later."), code="stopped"
        )
