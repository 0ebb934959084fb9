"""Sealed runs against the record, in the order in which they ended, whoever noticed them first."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import live
from game import records
from game.fairplay.detection import Sign
from game.fairplay.models import Hold
from game.highscore import holds, sealing
from game.highscore.models import POT, Entry
from game.highscore.table import table
from game.rules.highscore import idle_end_ms, tickets_opened
from game.runs import log
from game.stakes import lone_runs
from game.stakes.lone_runs import Fate, Sealed
from wallet.amounts import UNIT
from wallet.ledger import books, staking

RECORD_VERSION = 2


def judge_due(*, now: datetime) -> None:
    """The timer's round. It stays a moment behind, so that every move stamped by then is on disk."""
    until = now - log.GRACE
    sealing.seal_overdue(now=until)
    while entry := _waiting(until).select_related("stake", "run__game__edition__bank").first():
        if (sealed := lone_runs.read(entry.run, last_ms=idle_end_ms, now=now)) is None:
            return
        _judge(entry, sealed, sealed.signs(), sealed.record_entry(entry.stake.address), now)


def _waiting(until: datetime) -> QuerySet[Entry]:
    return Entry.objects.filter(outcome="", ended_at__lte=until).order_by("ended_at", "stake")


@transaction.atomic
def _judge(entry: Entry, sealed: Sealed, signs: list[Sign], player: dict[str, Any], now: datetime) -> None:
    books.lock()
    assert entry.ended_at is not None
    if _waiting(entry.ended_at).first() != entry:
        return
    run, final, to_beat = entry.run, sealed.final, table().record(entry.ended_at, entry)
    # A score only rises, so a run that was past the record when the site went down has won.
    if final.score > to_beat or sealed.fate is Fate.PLAYED:
        entry.outcome = Entry.Outcome.WON if final.score > to_beat else Entry.Outcome.LOST
        entry.opened, entry.record_to_beat = tickets_opened(entry.tickets, final.lives), to_beat
    else:
        entry.outcome = Entry.Outcome(sealed.fate)
    entry.prize_units = books.balance(POT) if entry.outcome == Entry.Outcome.WON else 0
    entry.save()
    log.record_result(run, final, ranked=entry.counts, signs=signs)
    records.store(run.game, [player], verdict=_verdict(entry), version=RECORD_VERSION)
    if entry.outcome == Entry.Outcome.WON:
        holds.award(entry, entry.prize_units, now=now)
    Hold.objects.filter(page=run.get_absolute_url(), payout=None, status=Hold.Status.HELD).update(
        status=Hold.Status.RELEASED, decided_at=now, why=_("The run was judged, and nothing of it is held.")
    )
    # After the award, so that a winner's own tickets start the next pot.
    staking.close_stake(entry.stake, spent_units=entry.opened * UNIT, into=POT, now=now)
    live.publish("highscore")
    live.tell(entry.stake.player_id)


def _verdict(entry: Entry) -> dict[str, Any]:
    return {
        "outcome": entry.outcome,
        "record_to_beat": entry.record_to_beat,
        "tickets_assigned": entry.tickets,
        "tickets_opened": entry.opened,
        "prize_units": entry.prize_units,
    }
