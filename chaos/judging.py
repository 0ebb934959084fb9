"""The promises, checked against what the players saw and what was really done to the stack."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from django.db.models import Q

from chaos.players import Notes
from core import deadlines
from core.models import Deadline
from engine.models import LONE_MODES, MILLISECOND, Game, Mode, Outage, Result, Run
from engine.runs import log
from game.highscore.models import Entry
from pools.models import Pool
from rooms.models import Room
from rounds.models import Play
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
    game: Game
    ended_at: datetime
    is_void: bool
    spent_units: list[int | None]

    def played_between(self, earlier: datetime, later: datetime) -> timedelta:
        """How far its clock ran."""
        first_ms, last_ms = (max(0, self.game.elapsed_ms(min(at, self.ended_at))) for at in (earlier, later))
        return (last_ms - first_ms) * MILLISECOND


def lost_moves(notes: list[Notes]) -> Iterator[str]:
    for each in notes:
        run = Run.objects.get(pk=each.run)
        rules, state, stored = run.game.game_type.rules, run.first_state(), []
        for move in log.moves_of(run):
            turn = rules.standing(rules.advance(state, move.at_ms)).turn
            stored.append({"type": move.kind, "turn": turn, **move.args})
            state = rules.apply(state, move)
        for seen in each.acknowledged:
            if seen not in stored:
                yield f"Run {run.pk} lacks the acknowledged move {seen}."


def hanging(notes: list[Notes], now: datetime) -> list[str]:
    # A step may take as long as its lease: seating bots buys their tickets on the chain.
    missed = deadlines.overdue(now - LATE)
    keys = {str(each) for each in missed if each.due_at < now - deadlines.KINDS[each.kind].lease}
    late = [f"{key} is overdue." for key in keys]
    # And those with no deadline, or with one that is put off for ever. The keys are read before and after,
    # since games begin and end meanwhile.
    watched = set(Deadline.objects.values_list("key", flat=True))
    rooms = list(Room.objects.filter(ended_at=None).select_related("game"))
    events = list(Event.objects.filter(status=Status.RUNNING))
    watched |= set(Deadline.objects.values_list("key", flat=True))
    for room in rooms:
        ends_at = room.game.instant(room.match.duration_ms) if room.game.started_at else room.due_at
        if room.contest not in watched or ends_at is None or ends_at < now - LATE:
            late.append(f"Room {room.pk} should be over.")
    for event in events:
        matches = Room.objects.filter(Q(ended_at=None) | Q(ended_at__gt=now - LATE), event=event.contest)
        if event.contest not in watched and not matches.exists():
            late.append(f"Event {event.pk} waits for nothing.")
    unjudged = Run.objects.filter(pk__in=[each.run for each in notes], result=None)
    late += [f"Run {run.pk} has no result." for run in unjudged]
    unsettled = Reward.objects.filter(unsettled_units__gt=0, held=False, due_at__lt=now - LATE)
    return late + [f"Reward {reward.pk} is not settled." for reward in unsettled]


def staked_games() -> Iterator[Staked]:
    for room in Room.objects.filter(status__in=[Room.Status.FINISHED, Room.Status.VOID]):
        assert room.ended_at
        spent = list(room.seats.exclude(stake=None).values_list("stake__spent_units", flat=True))
        yield Staked(f"Room {room.pk}", room.game, room.ended_at, room.status == "void", spent)
    for entry in Entry.objects.exclude(outcome__in=["", Entry.Outcome.UNPLAYED]):
        assert entry.ended_at
        spent = [entry.stake.spent_units]
        yield Staked(f"Run {entry.pk}", entry.run.game, entry.ended_at, entry.outcome == "void", spent)
    for play in Play.objects.filter(outcome__in=[Play.Outcome.COUNTED, Play.Outcome.VOID]):
        assert play.ended_at
        yield Staked(f"Play {play.pk}", play.run.game, play.ended_at, play.outcome == "void", [])


def unfair_outcomes(faults: list[Fault], gap: timedelta) -> Iterator[str]:
    """Only the database's death may be an outage, and one past the gap must pause every game."""
    deaths = [fault for fault in faults if fault.victim == "postgres"]
    long = [fault for fault in deaths if fault.restarted_at - fault.killed_at > gap]
    outages = list(Outage.objects.filter(ended_at__gt=faults[0].killed_at))
    for outage in outages:
        if not any(
            outage.began_at < each.recovered_at and each.killed_at < outage.ended_at for each in deaths
        ):
            yield f"The outage from {outage} came while the database was up."
    for staked in staked_games():
        if any(staked.played_between(each.killed_at, each.restarted_at) > BEAT for each in long):
            yield f"{staked.name} was not paused for an outage."
        # A run of one player that ended after the last heartbeat is too late to pause, and is given back.
        is_excused = staked.game.mode in LONE_MODES and any(
            each.began_at < staked.ended_at < each.ended_at for each in outages
        )
        if staked.is_void and not is_excused:
            yield f"{staked.name} is void without a long outage."
        if staked.is_void and any(units != 0 for units in staked.spent_units):
            yield f"{staked.name} is void, and its stakes did not go back in full."
    for each in long:
        for room in Room.objects.filter(status="lapsed", ended_at__range=(each.killed_at, each.restarted_at)):
            yield f"Room {room.pk} lapsed in an outage."


def longest_wait(notes: list[Notes]) -> timedelta:
    """The longest that a player of a game that counted went without a deal while its clock ran."""
    longest = timedelta(0)
    for each in notes:
        result = Result.objects.filter(run=each.run).first()
        if result and result.ranked:
            dealt = [moment for moment in each.dealt_at if moment < result.ended_at]
            moments_ms = [0, *map(result.run.game.elapsed_ms, [*dealt, result.ended_at])]
            waits_ms = (later - earlier for earlier, later in pairwise(moments_ms))
            longest = max(longest, max(waits_ms) * MILLISECOND)
    return longest


def ended_by_mode() -> dict[str, int]:
    """Games that ended and were not void."""
    games = Result.objects.filter(ranked=True).values_list("run__game", "mode").distinct()
    counts = Counter(mode for _, mode in games)
    counts[Mode.POOL] = Pool.objects.exclude(paid_at=None).count()
    return {mode.value: counts[mode] for mode in Mode if mode not in (Mode.SOLO, Mode.PUZZLE, Mode.GHOST)}
