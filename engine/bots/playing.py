"""Bots' moves. They compete for a log's numbers as a socket does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import Any

from engine.models import Run
from engine.outages import heartbeat
from engine.rules import Move, Rules, SharedRules, Skill, Standing
from engine.runs import log

# A step makes all the moves that have come due, so it need not run for each.
MIN_REST = timedelta(milliseconds=500)
# No live game goes unwatched for longer.
MAX_REST_MS = 60_000


@dataclass
class Played:
    moved: dict[int, Standing] = field(default_factory=dict)  # by seat
    due_at: datetime | None = None  # of the next move


def planned(rules: Rules[Any], state: Any, skill: Skill, name: str) -> Iterator[Move]:
    """All the moves that a bot will make in its own log. Asked again later, it makes the same ones."""
    while (standing := rules.standing(state)).playing:
        if (move := rules.bot_move(state, 0, skill, Random(f"{name}:{standing.turn}"))) is None:
            return
        deadline_ms = rules.next_deadline(state)
        if deadline_ms is not None and move.at_ms >= deadline_ms:
            state = rules.advance(state, deadline_ms)
        else:
            yield move
            state = rules.apply(state, move)


def play(runs: Sequence[Run], *, last_ms: int | None, now: datetime) -> Played:
    """Append the moves that are due from the bots among one game's runs."""
    game, played = runs[0].game, Played()
    skills = {run: run.player.bot.skill for run in runs if run.player and hasattr(run.player, "bot")}
    if not skills or game.started_at is None or game.cut_ms is not None:
        return played
    # A pause begins at a game's last move, so a bot that played on would use up its rival's time.
    if heartbeat.has_stopped(now=now):
        return Played(due_at=now + MIN_REST)
    until_ms = game.elapsed_ms(now) if last_ms is None else min(last_ms, game.elapsed_ms(now))
    if game.game_type.is_shared:
        coming_ms = [_play_shared(skills, until_ms, is_on_time=len(skills) == len(runs))]
    else:
        coming_ms = [_play_own(run, skill, until_ms, played) for run, skill in skills.items()]
    if due_ms := [ms for ms in coming_ms if ms is not None and (last_ms is None or ms <= last_ms)]:
        played.due_at = max(now + MIN_REST, game.instant(min(due_ms)))
    return played


def _play_own(run: Run, skill: Skill, until_ms: int, played: Played) -> int | None:
    stored, due, next_ms = log.read_cached(run, lean=True), [], None
    for move in planned(stored.rules, stored.state, skill, str(run.pk)):
        if move.at_ms > until_ms:
            next_ms = move.at_ms
            break
        due.append(move)
    if due and (after := log.append(run, stored, due)):
        played.moved[run.seat] = after.standing
    return next_ms


def _play_shared(skills: dict[Run, Skill], until_ms: int, *, is_on_time: bool) -> int | None:
    """A move is never dated back where a person plays, who would lose that time."""
    stored: log.Log | None = log.read_cached(next(iter(skills)))
    while stored and not stored.is_sealed:
        rules, state = stored.rules, stored.state
        assert isinstance(rules, SharedRules)
        plans = [
            (run, move)
            for run, skill in skills.items()
            if (move := rules.bot_move(state, run.seat, skill, Random(f"{run.log_id}:{stored.length}")))
        ]
        if not plans:
            return None
        run, move = min(plans, key=lambda plan: plan[1].at_ms)
        if move.at_ms > until_ms:
            return move.at_ms
        move = Move(move.kind, move.at_ms if is_on_time else until_ms, move.args, move.seat)
        if (first := rules.server_move(state)) and first.at_ms <= move.at_ms:
            return None
        stored = log.append(run, stored, [move])
    return None
