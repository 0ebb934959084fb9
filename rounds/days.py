"""Which round it is, and getting into it."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import live, locks
from core.refusals import Refusal
from engine import contests, games, switches
from engine.models import Mode
from engine.stakes import conflicts
from players.models import Player
from rounds import rules
from rounds.models import TOPIC, Entry, Round, RoundSettings
from wallet.amounts import UNIT
from wallet.ledger import staking
from wallet.models import Stake

MAX_TICKETS = 10
CLOSE_QUESTION = gettext_lazy(
    "Close the round now and share out its pot? Unused plays move to the next round."
)


def lock(game_key: str, *, shared: bool = False) -> None:
    locks.take(locks.Level.SERIES, f"round:{game_key}", shared=shared)


def current(game_key: str, *, now: datetime) -> Round:
    """Whoever asks first after a close opens the next round, so there is never a gap."""
    latest = _latest(game_key)
    return latest if latest and now < latest.closes_at else _open_next(game_key, now)


@locks.atomic
def close_now(*, round_id: int, staff: Player | None = None, now: datetime) -> None:
    """Its unused plays carry over."""
    day = Round.objects.get(pk=round_id)
    lock(day.game_key)
    if staff:
        conflicts.check(staff, has_stake=Entry.objects.filter(round=day, player=staff).exists())
    still_open = Round.objects.filter(pk=round_id, closes_at__gt=now, paid_at=None)
    if not still_open.update(closes_at=now, closed_early=True):
        raise Refusal(_("That round has ended already."))
    current(day.game_key, now=now)
    contests.wake(day.contest, at=now)


@locks.atomic
def buy(*, game_key: str, number: int, player: Player, tickets: int, once: UUID, now: datetime) -> Entry:
    """For the round that the player was looking at, and no other. Sending a form twice charges once."""
    lock(game_key, shared=True)
    locks.take_players(player.pk)
    key = f"{games.get(game_key).prefix}daily:{number}:{player.pk}:{once}"
    if Stake.objects.filter(key=key).exists():
        return Entry.objects.get(round__game_key=game_key, round__number=number, player=player)
    switches.check(games.get(game_key), Mode.DAILY)
    today = current(game_key, now=now)
    if today.number != number:
        raise Refusal(
            _("That round has closed, and nothing was charged. A new one has begun."), code="closed"
        )
    if not 1 <= tickets <= MAX_TICKETS:
        raise Refusal(_("Buy plays for 1 to %d tickets at a time.") % MAX_TICKETS)
    stake = staking.stake(player=player, units=tickets * UNIT, key=key, now=now)
    staking.close_stake(stake, spent_units=stake.units, into=today.takings, now=now)
    live.publish(TOPIC)
    return add_plays(today, player.pk, stake.address, tickets * rules.PLAYS_PER_TICKET)


def add_plays(today: Round, player_id: int, address: str, count: int) -> Entry:
    """The caller holds the rounds' lock and, if that is shared, the player's."""
    entry = today.entries.filter(player=player_id).first() or Entry(round=today, player_id=player_id)
    entry.address = address
    entry.plays_left += count
    entry.save()
    live.tell(player_id)
    return entry


def _latest(game_key: str) -> Round | None:
    return Round.objects.filter(game_key=game_key).order_by("number").last()


@locks.atomic
def _open_next(game_key: str, now: datetime) -> Round:
    lock(game_key)
    latest = _latest(game_key)
    if latest and now < latest.closes_at:
        return latest
    terms = RoundSettings.get_solo()
    live.publish(TOPIC)
    made = Round.objects.create(
        game_key=game_key,
        number=latest.number + 1 if latest else 1,
        opened_at=now,
        closes_at=rules.next_close(now, terms.daily_close, timezone.get_default_timezone()),
        service_percent=terms.service_percent,
    )
    contests.wake(made.contest, at=made.closes_at)
    return made
