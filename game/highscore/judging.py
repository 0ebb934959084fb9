"""Sealed runs against the record, in the order in which they ended, whoever noticed them first."""

from datetime import datetime
from typing import Any

from django.db import transaction

from game import records, rules
from game.fairplay import flagging
from game.fairplay.models import Hold
from game.highscore import sealing
from game.highscore.models import POT, Entry
from game.highscore.table import table
from game.rules.highscore import tickets_opened
from game.runs import log
from game.stakes import lone_runs, prizes
from players import live
from wallet.amounts import UNIT
from wallet.ledger import books, staking


def judge_due(*, now: datetime) -> None:
    """The timer's round. It stays a moment behind, so that every move stamped by then is on disk."""
    until = now - log.GRACE
    sealing.seal_overdue(now=until)
    while Entry.objects.filter(outcome="", ended_at__lte=until).exists() and _judge_next(until, now):
        pass


@transaction.atomic
def _judge_next(until: datetime, now: datetime) -> bool:
    books.lock()
    waiting = Entry.objects.filter(outcome="", ended_at__lte=until).select_related(
        "stake", "run__game__edition__bank"
    )
    entry = waiting.order_by("ended_at", "stake").first()
    if entry is None or entry.ended_at is None:
        return False
    run, final = entry.run, log.read(entry.run).state
    if (fate := lone_runs.fate_of(run, final, entry.ended_at, now=now)) is None:
        return False
    if fate is not lone_runs.Fate.PLAYED:
        entry.outcome = Entry.Outcome(fate)
    elif reasons := flagging.reasons_against(entry.stake.player, [run.pk], now=now):
        _hold(entry, reasons, now)
        return True
    else:
        _against_the_record(entry, final, entry.ended_at)
    _conclude(entry, final, now)
    return True


def judge_released(entry: Entry, *, now: datetime) -> None:
    """Against the record and for the pot of this moment. The caller holds the ledger's lock."""
    final = log.read(entry.run).state
    _against_the_record(entry, final, now)
    _conclude(entry, final, now)


def forfeit(entry: Entry, *, now: datetime) -> None:
    """The run counts for nothing, and costs what a lost one does. The caller holds the ledger's lock."""
    final = log.read(entry.run).state
    entry.outcome, entry.opened = Entry.Outcome.FORFEIT, tickets_opened(entry.tickets, final.lives)
    _conclude(entry, final, now)


def _hold(entry: Entry, reasons: list[str], now: datetime) -> None:
    """Its tickets stay in escrow, and it has neither result nor record until the hold is decided."""
    entry.outcome = Entry.Outcome.HELD
    entry.save()
    run = entry.run
    hold = Hold(
        player=entry.stake.player,
        mode=run.game.mode,
        page=run.get_absolute_url(),
        entry=entry,
        reasons=reasons,
    )
    flagging.open_hold(hold, [run.pk], now=now)
    live.publish("highscore")


def _conclude(entry: Entry, final: rules.RunState, now: datetime) -> None:
    run = entry.run
    entry.save()
    log.record_result(run, final, ranked=entry.counts)
    stake = entry.stake
    record = records.store(run.game, [records.Part(run, final, stake.address)], verdict=_verdict(entry))
    if entry.outcome == Entry.Outcome.WON:
        source = prizes.Source(run.game.mode, run.get_absolute_url(), POT, record.sha256)
        winner = prizes.Claimant(stake.player, stake.address, [run.pk])
        prizes.award(source, key=stake.key, winner=winner, units=entry.prize_units, due_at=now, now=now)
    # After the award, so that a winner's own tickets start the next pot.
    staking.close_stake(entry.stake, spent_units=entry.opened * UNIT, into=POT, now=now)
    live.publish("highscore")
    live.tell(entry.stake.player_id)


def _against_the_record(entry: Entry, final: rules.RunState, at: datetime) -> None:
    standing = table()
    entry.opened = tickets_opened(entry.tickets, final.lives)
    entry.record_to_beat = standing.record(at, entry)
    entry.outcome = Entry.Outcome.WON if final.score > entry.record_to_beat else Entry.Outcome.LOST
    if entry.outcome == Entry.Outcome.WON:
        entry.prize_units = books.balance(POT)
        standing.record_score, standing.record_holder, standing.record_at = (
            final.score,
            entry.run.player,
            at,
        )
        standing.save(update_fields=["record_score", "record_holder", "record_at"])


def _verdict(entry: Entry) -> dict[str, Any]:
    return {
        "outcome": entry.outcome,
        "record_to_beat": entry.record_to_beat,
        "tickets_assigned": entry.tickets,
        "tickets_opened": entry.opened,
        "prize_units": entry.prize_units,
    }
