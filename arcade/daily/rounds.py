"""Which round it is, and getting into it."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arcade.daily.models import TOPIC, Entry, Round
from arcade.rules import daily
from arcade.settings import ArcadeSettings
from core import live
from core.refusals import Refusal
from game.stakes import conflicts
from players.models import Player
from wallet.amounts import UNIT
from wallet.ledger import books, staking
from wallet.ledger.models import Stake

MOST_TICKETS = 10
CLOSE_QUESTION = gettext_lazy(
    "Close the round now and share out its pot? Unused plays move to the next round."
)


def current(*, now: datetime) -> Round:
    """Whoever asks first after a close opens the next round, so there is never a gap."""
    latest = _latest()
    return latest if latest and now < latest.closes_at else _open_next(now)


@transaction.atomic
def close_now(*, number: int, staff: Player | None = None, now: datetime) -> None:
    """Its unused plays carry over."""
    books.lock()
    if staff:
        conflicts.check(staff, has_stake=Entry.objects.filter(round=number, player=staff).exists())
    still_open = Round.objects.filter(number=number, closes_at__gt=now, paid_at=None)
    if not still_open.update(closes_at=now, closed_early=True):
        raise Refusal(_("That round has ended already."))
    current(now=now)


@transaction.atomic
def buy(*, number: int, player: Player, tickets: int, once: UUID, now: datetime) -> Entry:
    """For the round that the player was looking at, and no other. Sending a form twice charges once."""
    books.lock()
    key = f"daily:{number}:{player.pk}:{once}"
    if Stake.objects.filter(key=key).exists():
        return Entry.objects.get(round=number, player=player)
    today = current(now=now)
    if today.number != number:
        raise Refusal(
            _("That round has closed, and nothing was charged. A new one has begun."), code="closed"
        )
    if not 1 <= tickets <= MOST_TICKETS:
        raise Refusal(_("Buy plays for 1 to %d tickets at a time.") % MOST_TICKETS)
    stake = staking.stake(player=player, units=tickets * UNIT, key=key, now=now)
    staking.close_stake(stake, spent_units=stake.units, into=today.takings, now=now)
    live.publish(TOPIC)
    return add_plays(today, player.pk, stake.address, tickets * daily.PLAYS_PER_TICKET)


def add_plays(today: Round, player_id: int, address: str, count: int) -> Entry:
    """The caller holds the ledger's lock."""
    entry = today.entries.filter(player=player_id).first() or Entry(round=today, player_id=player_id)
    entry.address = address
    entry.plays_left += count
    entry.save()
    live.tell(player_id)
    return entry


def has_open_entry(player: Player) -> bool:
    """Return True if the player has plays or a total in a round that is not yet paid."""
    return player.daily_entries.filter(Q(plays_left__gt=0) | Q(total__gt=0), round__paid_at=None).exists()


def share_a_round(player: Player, other: Player) -> bool:
    return Round.objects.filter(paid_at=None, entries__player=player).filter(entries__player=other).exists()


def _latest() -> Round | None:
    return Round.objects.defer("record_text").order_by("number").last()


@transaction.atomic
def _open_next(now: datetime) -> Round:
    books.lock()
    latest = _latest()
    if latest and now < latest.closes_at:
        return latest
    terms = ArcadeSettings.get_solo()
    live.publish(TOPIC)
    return Round.objects.create(
        number=latest.number + 1 if latest else 1,
        opened_at=now,
        closes_at=daily.next_close(now, terms.daily_close, timezone.get_default_timezone()),
        service_percent=terms.service_percent,
    )
