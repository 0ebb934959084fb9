"""The promises, checked against what the players saw and what was really done to the stack."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Q

from rounds.models import Play
from pools.models import Pool
from arcade.models import Table
from arcade.potato import log as potato_log
from chaos.players import Notes
from ops import overdue
from game import rules
from game.highscore.models import Entry
from engine.models import Mode
from engine.models import Result
from engine.models import Run
from engine.models import Outage
from engine.runs import log
from rooms.models import Room
from tournaments.models import Event, Status
from wallet.models import Reward

LATE = timedelta(seconds=10)
# A heartbeat is a second apart from the next, so the site knows an outage's ends no better.
BEAT = timedelta(seconds=1.5)


@dataclass
class Fault:
    victim: str
    killed_at: datetime
    restarted_at: datetime
    recovered_at: datetime


@dataclass
class Staked:
    """A game that is over."""

    name: str
    began_at: datetime
    ended_at: datetime
    is_void: bool
    spent_units: list[int | None]


def lost_moves(notes: list[Notes]) -> Iterator[str]:
    for each in notes:
        run = Run.objects.get(pk=each.run)
        state, stored = rules.begin(run.terms), set()
        for move in log.moves_of(run):
            stored.add((rules.advance(state, move.at_ms).turn, move.kind.value, move.top, move.bottom))
            state = rules.apply(state, move)
        for seen in each.acknowledged:
            if (seen["turn"], seen["type"], seen.get("top"), seen.get("bottom")) not in stored:
                yield f"Run {run.pk} lacks the acknowledged move {seen}."


def hanging(notes: list[Notes], now: datetime) -> list[str]:
    late = [
        f"The {kind} {pk} is overdue."
        for kind, rows in overdue.due_before(now - LATE).items()
        for pk, _ in rows
    ]
    # And those with no deadline, or with one that is put off for ever.
    for room in Room.objects.filter(ended_at=None).select_related("game"):
        ends_at = room.start_by if room.is_waiting else room.game.instant(room.match.duration_ms)
        if room.due_at is None or ends_at < now - LATE:
            late.append(f"Room {room.pk} should be over.")
    for event in Event.objects.filter(status=Status.RUNNING, due_at=None):
        rooms = Room.objects.filter(Q(ended_at=None) | Q(ended_at__gt=now - LATE))
        if not rooms.filter(event_page=event.get_absolute_url()).exists():
            late.append(f"Event {event.pk} waits for nothing.")
    unjudged = Run.objects.filter(pk__in=[each.run for each in notes], result=None)
    late += [f"Run {run.pk} has no result." for run in unjudged]
    unsettled = Reward.objects.filter(unsettled_units__gt=0, held=False, due_at__lt=now - LATE)
    return late + [f"Reward {reward.pk} is not settled." for reward in unsettled]


def staked_games() -> Iterator[Staked]:
    for room in Room.objects.filter(status__in=[Room.Status.FINISHED, Room.Status.VOID]):
        assert room.ended_at
        spent = list(room.seats.exclude(stake=None).values_list("stake__spent_units", flat=True))
        yield Staked(f"Room {room.pk}", room.game.instant(0), room.ended_at, room.status == "void", spent)
    for entry in Entry.objects.exclude(outcome__in=["", Entry.Outcome.UNPLAYED]):
        assert entry.ended_at
        began_at, spent = entry.run.game.instant(0), [entry.stake.spent_units]
        yield Staked(f"Run {entry.pk}", began_at, entry.ended_at, entry.outcome == "void", spent)
    for table in Table.objects.filter(outcome__in=[Table.Outcome.WON, Table.Outcome.VOID]):
        assert table.ended_at
        is_void, spent = (
            table.outcome == "void",
            list(table.seats.values_list("stake__spent_units", flat=True)),
        )
        # The row is closed some time after the explosion that decided it.
        last_ms = max((move.at_ms for move in potato_log.moves_of(table)), default=0)
        ended_at = table.ended_at if is_void else table.game.instant(last_ms)
        yield Staked(f"Table {table.pk}", table.up_since, ended_at, is_void, spent)
    for play in Play.objects.filter(outcome__in=[Play.Outcome.COUNTED, Play.Outcome.VOID]):
        assert play.ended_at
        yield Staked(f"Play {play.pk}", play.run.game.instant(0), play.ended_at, play.outcome == "void", [])


def unfair_outcomes(faults: list[Fault], gap: timedelta) -> Iterator[str]:
    """Only the database's death may be an outage, and a long one must be."""
    deaths = [fault for fault in faults if fault.victim == "postgres"]
    long = [fault for fault in deaths if fault.restarted_at - fault.killed_at > gap]
    outages = list(Outage.objects.filter(ended_at__gt=faults[0].killed_at))
    for outage in outages:
        if not any(
            outage.began_at < each.recovered_at and each.killed_at < outage.ended_at for each in deaths
        ):
            yield f"The outage from {outage} came while the database was up."
    for game in staked_games():
        met = any(
            game.began_at < each.restarted_at and each.killed_at + BEAT < game.ended_at for each in long
        )
        if met and not game.is_void:
            yield f"{game.name} was live in an outage, and counted."
        if game.is_void and any(units != 0 for units in game.spent_units):
            yield f"{game.name} is void, and its stakes did not go back in full."
        # A timer that waited for the database closes a game as of when it began to wait, less its grace.
        during = Outage.objects.filter(
            began_at__lt=game.ended_at + log.GRACE + BEAT, ended_at__gt=game.began_at
        )
        if game.is_void and not during:
            yield f"{game.name} is void without an outage."
    for each in long:
        for room in Room.objects.filter(status="lapsed", ended_at__range=(each.killed_at, each.restarted_at)):
            yield f"Room {room.pk} lapsed in an outage."


def longest_wait(notes: list[Notes]) -> timedelta:
    """The longest that a player of a game that counted went without a deal, from its start to its end."""
    longest = timedelta(0)
    for each in notes:
        result = Result.objects.filter(run=each.run).first()
        if result and result.ranked:
            dealt = [moment for moment in each.dealt_at if moment < result.ended_at]
            moments = [result.run.game.instant(0), *dealt, result.ended_at]
            longest = max(longest, *(later - earlier for earlier, later in pairwise(moments)))
    return longest


def ended_by_mode() -> dict[str, int]:
    """Games that ended and were not void."""
    games = (
        Result.objects.filter(ranked=True)
        .exclude(mode=Mode.POTATO)
        .values_list("run__game", "mode")
        .distinct()
    )
    counts = Counter(mode for _, mode in games)
    counts[Mode.POTATO] = Table.objects.filter(outcome=Table.Outcome.WON).count()
    counts[Mode.POOL] = Pool.objects.exclude(paid_at=None).count()
    return {mode.value: counts[mode] for mode in Mode if mode != Mode.SOLO}
