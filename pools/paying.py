"""Deciding a pool once its tournament has taken in the match, and paying it out."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext_lazy

from core import deadlines, live, locks
from engine import contests, records
from engine.fairplay import flagging
from engine.models import Entrant, Mode, Payout, Record, Run
from engine.shares import Rule
from engine.stakes import payouts
from players import notifications
from players.models import Notification
from pools import mw, rules
from pools.models import TOPIC, Bet, Pool
from rooms.models import Room, Seat
from tournaments import history, lookups, outcomes
from tournaments.models import Match, Slot, Status
from wallet.ledger import staking
from wallet.models import Stake

# So that a popular final does not hold its bettors' locks for long.
BETS_AT_ONCE = 25


def step(pool_id: UUID, now: datetime) -> datetime | None:
    """Its room wakes it on ending, and so do staff who decide a hold on it."""
    due = Pool.objects.filter(pk=pool_id, paid_at=None, room__ended_at__isnull=False).exclude(
        payout__status=Payout.Status.HELD
    )
    if pool := due.first():
        flagging.check_runs(Run.objects.filter(game__uid=pool_id).values_list("pk", flat=True))
        _pay_some(pool.contest, pool_id, now)
    return now + deadlines.SOON if due.exists() else None


@locks.atomic
def _pay_some(contest: str, pool_id: UUID, now: datetime) -> None:
    contests.lock(contest)
    pool = Pool.objects.select_related("room", "match__tournament", "winner", "payout").get(pk=pool_id)
    is_called = pool.match.room_id == pool_id and pool.match.state == Match.State.CALLED
    if pool.paid_at or (is_called and pool.match.tournament.status == Status.RUNNING):
        return
    if not pool.outcome:
        _decide(pool)
    (_pay_mw if pool.is_in_mw else _pay_tickets)(pool, now)
    pool.save()
    live.publish(TOPIC)


def _pay_mw(pool: Pool, now: datetime) -> None:
    unsettled = pool.bets.filter(is_mw_settled=False)
    mw.settle(pool, list(unsettled.select_related("player")[:BETS_AT_ONCE]), now=now)
    if not unsettled.exists():
        pool.paid_at = now


def _pay_tickets(pool: Pool, now: datetime) -> None:
    returned = pool.bets.filter(stake__spent_units=None).select_related("stake", "player")
    if pool.outcome in (Pool.Outcome.PAID, Pool.Outcome.CANCELLED):
        returned = returned.filter(seat=pool.winner)
    for stake in _stakes(returned[:BETS_AT_ONCE]):
        staking.close_stake(stake, spent_units=0, into=pool.pot, now=now)
    if not returned.exists():
        _pay_out(pool, now)


def _stakes(bets: Iterable[Bet]) -> list[Stake]:
    return [bet.stake for bet in bets if bet.stake]


def _decide(pool: Pool) -> None:
    seats, bets = list(pool.room.seats.all()), list(pool.bets.all())
    numbers = {seat.pk: number for number, seat in enumerate(seats)}
    was_played = sum(seat.run_id is not None for seat in seats) > 1
    if was_played and pool.room.status == Room.Status.FINISHED and pool.match.room_id == pool.pk:
        pool.winner = _winner(pool.match, seats)
    winner = numbers[pool.winner.pk] if pool.winner else None
    wagers = [rules.Wager(numbers[bet.seat_id], bet.units) for bet in bets]
    gains = rules.gains(wagers, winner)
    if any(gains) and pool.is_in_mw and _is_suspect(pool.winner):
        pool.outcome, gains = Pool.Outcome.CANCELLED, [0] * len(bets)
    elif any(gains):
        pool.outcome = Pool.Outcome.PAID
    elif winner is not None:
        pool.outcome = Pool.Outcome.EVERYBODY if wagers[0].seat == winner else Pool.Outcome.NOBODY
    elif not was_played and pool.room.status in (Room.Status.LAPSED, Room.Status.FINISHED):
        pool.outcome = Pool.Outcome.WALKOVER
    else:
        pool.outcome = Pool.Outcome.VOID
    for bet, units in zip(bets, gains, strict=True):
        bet.gain_units = units
    Bet.objects.bulk_update(bets, ["gain_units"])
    fields = {
        "mode": Mode.POOL.value,
        "id": str(pool.pk),
        "coin": str(pool.coin),
        "match_sha256": Record.objects.filter(game=pool.room.game_id)
        .values_list("sha256", flat=True)
        .first(),
        "players": [{"address": seat.address} for seat in seats],
        "bets": [{"address": bet.address, **vars(wager)} for bet, wager in zip(bets, wagers, strict=True)],
        "result": {"outcome": str(pool.outcome), "winner": winner, "gains_units": gains},
    }
    pool.record = records.store(fields)


def _is_suspect(winner: Seat | None) -> bool:
    """A pool in MW is never held for staff to review, so a strong sign decides it at once."""
    suspicion = winner and flagging.suspicion_of(winner.player, [str(winner.run_id)])
    return bool(suspicion and suspicion.is_strong)


def _winner(match: Match, seats: list[Seat]) -> Seat | None:
    """As the tournament has it, tie-breaks included. Of a heat, whoever came first."""
    won = {slot.seed: slot for slot in match.slots.filter(outcome=Slot.Outcome.WON).exclude(run=None)}
    first = outcomes.winners(map(history.showing, won.values()), 1)
    return next((seat for seat in seats if first and seat.run_id == won[first[0]].run_id), None)


def _pay_out(pool: Pool, now: datetime) -> None:
    """Only losing bets are left in escrow. They stay there while the winner's play is held."""
    if pool.payout:
        payouts.proceed(pool.payout, now=now)
    elif pool.outcome == Pool.Outcome.PAID:
        pool.payout = _begin_payout(pool, now)
    if pool.payout and pool.payout.status != Payout.Status.DONE:
        return
    pool.paid_at = now
    if pool.payout and pool.payout.is_cancelled:
        pool.outcome = Pool.Outcome.CANCELLED
        return
    news = (
        gettext_lazy("The player you backed did not win.")
        if pool.payout
        else Pool.Outcome(pool.outcome).label
    )
    notifications.notify(
        [bet.player for bet in pool.bets.filter(gain_units=0).select_related("player")],
        Notification.Kind.REWARD,
        key=pool.label,
        text=lambda: f"{pool}: {news}",
        page=pool.get_absolute_url(),
        now=now,
    )


def _begin_payout(pool: Pool, now: datetime) -> Payout:
    assert pool.winner is not None
    assert pool.record is not None
    bets, run_ids = list(pool.bets.select_related("stake")), [str(pool.winner.run_id)]
    lost = _stakes(bet for bet in bets if bet.is_lost)
    ranking = [
        Entrant(
            player_id=bet.player_id,
            address=bet.address,
            place=None if bet.is_lost else 1,
            weight=bet.units,
            run_ids=[] if bet.is_lost else run_ids,
        )
        for bet in bets
    ]
    # The tournament's players win nothing here, but have a stake in what is decided about the match.
    # One who joined a Swiss late may have bet before that.
    entrants = lookups.entrants(pool.match.tournament).exclude(pk__in=[bet.player_id for bet in bets])
    ranking += [Entrant(player=player) for player in entrants]
    payout = Payout(
        key=pool.label,
        mode=Mode.POOL,
        contest=pool.contest,
        pot_label=pool.label,
        units=sum(stake.units for stake in lost),
        rule=Rule.BETS,
        record_hash=pool.record.sha256,
        claimable_at=now,
    )
    suspicion = flagging.suspicion_of(pool.winner.player, run_ids)
    return payouts.begin(payout, ranking, stakes=lost, holds=[suspicion] if suspicion else [], now=now)
