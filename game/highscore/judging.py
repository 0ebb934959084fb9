"""A sealed run against the record."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from core import live, locks
from engine import contests, ending
from engine.fairplay.models import Hold
from engine.lone.format import Fate, Sealed
from game.highscore import holds
from game.highscore.models import POT, Entry
from game.highscore.table import table
from game.rules.highscore import tickets_opened
from wallet.amounts import UNIT
from wallet.ledger import books, staking

RECORD_VERSION = 2


def waiting(until: datetime) -> QuerySet[Entry]:
    return Entry.objects.filter(outcome="", ended_at__lte=until).order_by("ended_at", "stake")


@locks.atomic
def judge(entry: Entry, sealed: Sealed, *, now: datetime) -> None:
    """Nothing happens unless it is the earliest that waits."""
    contests.lock(entry.run.contest)
    books.take_owners(POT)
    assert entry.ended_at is not None
    if waiting(entry.ended_at).first() != entry:
        return
    run, final, to_beat = entry.run, sealed.side.final.standing, table().record(entry.ended_at, entry)
    # A score only rises, so a run that was past the record when the site went down has won.
    if final.score > to_beat or sealed.fate is Fate.PLAYED:
        entry.outcome = Entry.Outcome.WON if final.score > to_beat else Entry.Outcome.LOST
        entry.opened, entry.record_to_beat = tickets_opened(entry.tickets, final.lives), to_beat
    else:
        entry.outcome = Entry.Outcome(sealed.fate)
    entry.prize_units = books.balance(POT) if entry.outcome == Entry.Outcome.WON else 0
    entry.save()
    fields = {"version": RECORD_VERSION, "result": _verdict(entry)}
    record = ending.record_of(run.game, [sealed.side], fields)
    ending.store(run.game, [sealed.side], record, is_void=not entry.counts, now=now)
    if entry.outcome == Entry.Outcome.WON:
        holds.award(entry, entry.prize_units, now=now)
    Hold.objects.filter(contest=run.contest, payout=None, status=Hold.Status.HELD).update(
        status=Hold.Status.RELEASED,
        decided_at=now,
        why=gettext_noop("The run was judged, and nothing of it is held."),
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
