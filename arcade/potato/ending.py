"""A table's status as its log goes on, and its money at the end. The caller holds the table's lock."""

from datetime import datetime

from django.utils.translation import gettext as _

from arcade.potato import log
from arcade.potato.models import MAX_PAUSE, Seat, Table
from arcade.rules import potato, tally
from core import live
from game import records, rules
from game.fairplay import flagging
from game.fairplay.detection import Sign
from game.models import Entrant, Mode, Payout, Result
from game.outages import heartbeat
from game.rules.dealing import PLAYER_BYTES
from game.stakes import engagements, payouts
from game.stakes.shares import Rule
from players import notifications
from players.models import Notification
from wallet.ledger import books, staking


def follow(table: Table, terms: potato.Terms, state: potato.State, *, now: datetime) -> None:
    """Bring the row level with the log."""
    if state.winner is not None:
        was_down = heartbeat.was_down(table.up_since, table.game.instant(state.at_ms), now=now)
        if was_down is not None:  # Otherwise it stays due, until the next heartbeat tells.
            close(table, is_void=was_down, now=now)
        return
    left = potato.hands_left(terms, state)
    status = Table.Status.FINAL if len(left) == 2 else Table.Status.PLAYING
    table.status = Table.Status.PAUSED if state.is_paused else status
    if state.is_paused:
        table.up_since, table.deadline = now, now + MAX_PAUSE
    table.due_at = table.deadline if state.is_paused else table.game.instant(state.lands_ms)
    log.save(table)
    playing = set() if state.is_paused else {terms.owners[hand] for hand in left}
    players = enumerate(table.seats.values_list("player", flat=True))
    free = [pk for seat, pk in players if seat not in playing]
    engagements.release(table.get_absolute_url(), player_ids=free)
    notifications.end_calls(table.get_absolute_url(), player_ids=free)


def close(table: Table, *, is_void: bool, void_as: Table.Outcome = Table.Outcome.VOID, now: datetime) -> None:
    """Results, record and money of a table that has started."""
    terms, moves = log.terms_of(table), log.moves_of(table)
    seats, tallies = list(table.seats.select_related("stake", "player")), tally.tallies(terms, moves)
    pot_units = table.hand_units * len(terms.owners)
    verdict = tally.verdict(terms, moves, pot_units=pot_units, is_void=is_void)
    signs = {}
    if (winner := verdict["winner"]) is not None:
        signs[winner] = flagging.signs_in(
            tally.looks(terms, moves, winner), seats[winner].player, ended_at=now
        )
    books.lock()
    for number, (seat, own) in enumerate(zip(seats, tallies, strict=True)):
        _record_result(table, seat, number, own, signs.get(number), is_void, now)
    players = [
        {
            "address": seat.stake.address,
            "bytes": bytes(seat.player_bytes or bytes(PLAYER_BYTES)).hex(),
            "hands": seat.hands,
        }
        for seat in seats
    ]
    record = records.store(
        table.game,
        players,
        verdict=verdict,
        hand_units=table.hand_units,
        moves=[tally.written(move) for move in moves],
        **({} if table.hands is None else {"version": 2, "is_ordered": table.is_ordered}),
    )
    if is_void:
        refund(table, void_as, now=now)
        return
    for seat in seats:
        staking.close_stake(seat.stake, spent_units=seat.stake.units, into=table.pot, now=now)
    payout = Payout(
        key=f"potato:{table.pk}",
        mode=Mode.POTATO,
        page=table.get_absolute_url(),
        pot_label=table.pot.label,
        units=pot_units,
        rule=Rule.WINNERS,
        record_hash=record.sha256,
        claimable_at=now,
    )
    ranking = [
        Entrant(player=seat.player, address=seat.stake.address, place=own.place, run_ids=[str(seat.run_id)])
        for seat, own in sorted(zip(seats, tallies, strict=True), key=lambda pair: pair[1].place)
    ]
    payouts.begin(payout, ranking, now=now)
    _end(table, Table.Outcome.WON, now)


def refund(table: Table, outcome: Table.Outcome, *, now: datetime) -> None:
    seats = list(table.seats.select_related("stake", "player"))
    for seat in seats:
        staking.close_stake(seat.stake, spent_units=0, into=table.pot, now=now)
    _end(table, outcome, now)
    notifications.notify(
        [seat.player for seat in seats],
        Notification.Kind.REWARD,
        key=f"potato:{table.pk}:back",
        text=_("Hot Potato: %s") % outcome.label,
        page=table.get_absolute_url(),
        now=now,
    )


def _record_result(
    table: Table,
    seat: Seat,
    number: int,
    own: tally.Tally,
    signs: list[Sign] | None,
    is_void: bool,
    now: datetime,
) -> None:
    """Statistics and holds know a player's part in a game as a run.

    This one's moves are in the table's log.
    """
    seat.run = table.game.runs.create(
        seat=number, player=seat.player, player_bytes=seat.player_bytes, lives=seat.hands
    )
    seat.failed_passes = own.failed_passes
    seat.save()
    Result.objects.create(
        run=seat.run,
        mode=Mode.POTATO,
        player=seat.player,
        ranked=not is_void,
        ending=rules.Ending.CLOSED if own.hands_left else rules.Ending.OUT_OF_LIVES,
        score=own.score,
        level=own.level,
        finds=own.passes,
        fastest_find_ms=own.fastest_ms,
        lives_left=own.hands_left,
        place=None if is_void else own.place,
        signs=signs,
        ended_at=now,
    )


def _end(table: Table, outcome: Table.Outcome, now: datetime) -> None:
    table.status, table.outcome, table.ended_at, table.due_at = Table.Status.ENDED, outcome, now, None
    table.boards_by = None
    log.save(table)
    engagements.release(table.get_absolute_url())
    notifications.end_calls(table.get_absolute_url())
    live.send_on_commit(table.group, {"type": "table.changed"})
