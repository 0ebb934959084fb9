"""Deciding a pool once its tournament has taken in the match, and paying it out."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from arcade.pools.models import TOPIC, Bet, Pool
from arcade.rules import pools
from game.models import Mode, Record
from game.stakes import prizes
from game.timers import each_alone
from players import live, notifications
from players.models import Notification
from rooms.models import Room, Seat
from tournaments import history, outcomes
from tournaments.models import Match, Slot, Status
from wallet.ledger import books, staking

# So that a popular final does not keep the ledger's lock from the other games.
BETS_AT_ONCE = 25


def pay_due(*, now: datetime) -> None:
    ended = Pool.objects.filter(paid_at=None, room__ended_at__isnull=False)
    each_alone(ended.values_list("pk", flat=True), lambda pool_id: _pay_some(pool_id, now), what="Pool")


@transaction.atomic
def _pay_some(pool_id: UUID, now: datetime) -> None:
    books.lock()
    pool = Pool.objects.select_related("room", "match__tournament", "winner").get(pk=pool_id)
    is_called = pool.match.room_id == pool_id and pool.match.state == Match.State.CALLED
    if pool.paid_at or (is_called and pool.match.tournament.status == Status.RUNNING):
        return
    if not pool.outcome:
        _decide(pool)
    # The losing stakes first, as they fill the pot.
    unpaid = pool.bets.filter(stake__spent_units=None).order_by("gain_units", "pk")
    for bet in list(unpaid.select_related("stake", "player", "seat__player")[:BETS_AT_ONCE]):
        _pay(pool, bet, now)
    if not unpaid.exists():
        pool.paid_at = now
    pool.save()
    live.publish(TOPIC)


def _decide(pool: Pool) -> None:
    seats, bets = list(pool.room.seats.all()), list(pool.bets.select_related("stake"))
    numbers = {seat.pk: number for number, seat in enumerate(seats)}
    was_played = sum(seat.run_id is not None for seat in seats) > 1
    if was_played and pool.room.status == Room.Status.FINISHED:
        pool.winner = _winner(pool.match, seats)
    winner = numbers[pool.winner.pk] if pool.winner else None
    wagers = [pools.Wager(numbers[bet.seat_id], bet.stake.units) for bet in bets]
    gains = pools.gains(wagers, winner)
    if any(gains):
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
    pool.write_record(
        Mode.POOL.value,
        id=str(pool.pk),
        match_sha256=Record.objects.filter(game=pool.room.game_id).values_list("sha256", flat=True).first(),
        players=[{"address": seat.address} for seat in seats],
        bets=[{"address": bet.stake.address, **vars(wager)} for bet, wager in zip(bets, wagers, strict=True)],
        result={"outcome": str(pool.outcome), "winner": winner, "gains_units": gains},
    )


def _winner(match: Match, seats: list[Seat]) -> Seat | None:
    """As the tournament has it, tie-breaks included. Of a heat, whoever came first."""
    won = {slot.seed: slot for slot in match.slots.filter(outcome=Slot.Outcome.WON).exclude(run=None)}
    first = outcomes.winners(map(history.showing, won.values()), 1)
    return next((seat for seat in seats if first and seat.run_id == won[first[0]].run_id), None)


def _pay(pool: Pool, bet: Bet, now: datetime) -> None:
    staking.close_stake(bet.stake, spent_units=bet.stake.units * bet.is_lost, into=pool.pot, now=now)
    page = pool.get_absolute_url()
    if bet.gain_units:
        # The win rests on the backed player's run, so it is held if that is flagged.
        run_ids = [bet.seat.run_id] if bet.seat.run_id else []
        claimant = prizes.Claimant(bet.player, bet.stake.address, run_ids, backed=bet.seat.player)
        runner_up = pool.bets.filter(seat__run__result__place=2).select_related("stake", "player")
        bet.prize = prizes.award(
            prizes.Source(Mode.POOL, page, pool.pot, pool.record_hash),
            key=bet.stake.key,
            winner=claimant,
            next_ranked=[prizes.Claimant(each.player, each.stake.address, []) for each in runner_up[:1]],
            units=bet.gain_units,
            due_at=now,
            now=now,
        )
        bet.save(update_fields=["prize"])
        live.tell(bet.player_id)
    else:
        news = _("The player you backed did not win.") if bet.is_lost else pool.get_outcome_display()
        kind = Notification.Kind.REWARD
        notifications.notify(
            [bet.player], kind, key=bet.stake.key, text=f"{pool}: {news}", page=page, now=now
        )
