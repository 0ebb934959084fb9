"""A winning run's pot and its claim to the record, through a hold. The callers hold High Score's lock.

While a win is held its pot is set aside, and the record before it stands for everyone else.
"""

from datetime import datetime
from itertools import takewhile

from django.db.models import Q, QuerySet

from core import live
from engine.models import Entrant, Mode, Payout, Prize, Result
from engine.shares import Rule
from engine.stakes import payouts
from game.highscore.models import POT, Entry
from game.highscore.table import table
from players.models import Player

OUTCOMES = {
    Prize.Status.WON.value: Entry.Outcome.WON,
    Prize.Status.HELD.value: Entry.Outcome.HELD,
    Prize.Status.VOID.value: Entry.Outcome.FORFEIT,
}


def award(entry: Entry, units: int, *, now: datetime) -> None:
    """Give the run `units` from the pot, on top of any that it has won already."""
    run, stake = entry.run, entry.stake
    if payout := Payout.objects.filter(key=stake.key).first():
        payout.units += units
        payout.save(update_fields=["units"])
        payouts.share_out(payout, now=now)
    else:
        payout = Payout(
            key=stake.key,
            mode=Mode.HIGH_SCORE,
            contest=run.contest,
            pot_label=POT.label,
            units=units,
            rule=Rule.WINNERS,
            record_hash=run.game.record.sha256,
            claimable_at=now,
        )
        winner = Entrant(player=stake.player, address=stake.address, place=1, run_ids=[str(run.pk)])
        payouts.begin(payout, [winner], now=now)
    follow(payout.prizes.get())


def follow(prize: Prize) -> None:
    """Update the run's outcome, its place on the leaderboard and the record from its prize's status."""
    assert prize.payout is not None
    entry = _entry_of(prize.payout)
    entry.outcome, entry.prize_units = OUTCOMES[prize.status], prize.units
    entry.save()
    Result.objects.filter(run=entry.run_id).update(ranked=entry.counts, counted=False)
    _update_record()
    live.publish("highscore")


def pass_pot_on(voided: Payout, *, now: datetime) -> None:
    """To the first later run above the old record. Without one it stays in the pot."""
    entry = _entry_of(voided)
    above = Q(outcome=Entry.Outcome.LOST, run__result__score__gt=_old_record(entry))
    heirs = _later_than(entry).filter(above | Q(outcome__in=[Entry.Outcome.WON, Entry.Outcome.HELD]))
    if heir := heirs.order_by("ended_at", "stake").first():
        award(heir, voided.units, now=now)


def may_inherit(player: Player, payout: Payout) -> bool:
    entry = _entry_of(payout)
    unjudged = Entry.objects.filter(run__player=player, outcome="")
    return unjudged.exists() or _later_than(entry).filter(run__player=player).exists()


def _entry_of(payout: Payout) -> Entry:
    return Entry.objects.get(stake__key=payout.key)


def _later_than(entry: Entry) -> QuerySet[Entry]:
    same_instant = Q(ended_at=entry.ended_at, stake__gt=entry.stake_id)
    return Entry.objects.filter(Q(ended_at__gt=entry.ended_at) | same_instant)


def _old_record(entry: Entry) -> int:
    """What the run had to beat, or less if that was the score of a win which has been voided since."""
    wins = Entry.objects.filter(outcome__in=[Entry.Outcome.WON, Entry.Outcome.FORFEIT])
    latest_first = wins.exclude(pk__in=_later_than(entry)).order_by("-ended_at", "-stake")
    voided = takewhile(lambda win: win.outcome == Entry.Outcome.FORFEIT, latest_first)
    return min(win.record_to_beat for win in voided if win.record_to_beat is not None)


def _update_record() -> None:
    """Go through the wins that stand in order of time. Each takes the record if it beats what was left."""
    standing = table()
    if standing.record_score is None:
        standing.opened_at = standing.record_at
    standing.record_score = standing.record_holder = None
    standing.record_at = standing.opened_at or standing.record_at
    wins = Entry.objects.filter(outcome=Entry.Outcome.WON).order_by("ended_at", "stake")
    for win in wins.select_related("run__result"):
        assert win.ended_at is not None
        score = win.run.result.score
        if standing.record_score is None or score > standing.record(win.ended_at, win):
            standing.record_score, standing.record_holder_id = score, win.run.player_id
            standing.record_at = win.ended_at
    standing.save(update_fields=["record_score", "record_holder", "record_at", "opened_at"])
