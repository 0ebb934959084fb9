"""A play, from the press of the button to its place in the day's total."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine import contests, ending
from engine.lone.format import Fate, LoneFormat, Sealed
from engine.models import Game, Mode, Run
from engine.owners import Owner
from engine.runs.starting import create_run
from engine.stakes import engagements
from players import limits
from players.models import Player
from rounds import days, standings
from rounds.models import TOPIC, Play

# Plays keep until their round ends, so a full site puts them off, but not this close to that end.
LAST_CALL = timedelta(minutes=15)


@locks.atomic
def begin(*, game_key: str, player: Player, run_id: UUID, now: datetime) -> Run:
    """While one of their plays is open, a player gets that one, so a double click uses one play."""
    days.lock(game_key, shared=True)
    locks.take_players(player.pk)
    open_plays = Play.objects.filter(entry__player=player, outcome="", ended_at=None)
    if running := open_plays.filter(entry__round__game_key=game_key).first():
        return running.run
    today = days.current(game_key, now=now)
    entry = today.entries.filter(player=player, plays_left__gt=0).first()
    if entry is None:
        raise Refusal(_("You have no plays left in this round. One ticket buys ten."), code="no_plays")
    for subject in (limits.subject_of(player), entry.address):
        limits.limit_of(subject).check_not_excluded(now)
    contest = contests.name(Mode.DAILY, game_key, run_id)
    engagements.engage(player, contest, cannot_wait=today.closes_at - now <= LAST_CALL)
    entry.plays_left -= 1
    entry.save()
    run = create_run(Game(game_key=game_key, mode=Mode.DAILY), Owner(player), run_id=run_id, now=now)
    entry.plays.create(run=run)
    return run


class Plays(LoneFormat):
    kind = Mode.DAILY.value

    def duration_ms(self, run: Run) -> int:
        return run.game.game_type.rules.play_ms

    def on_sealed(self, run: Run, ended_at: datetime, *, now: datetime) -> None:
        super().on_sealed(run, ended_at, now=now)
        Play.objects.filter(run=run).update(ended_at=ended_at)

    def judge(self, run: Run, *, now: datetime) -> bool:
        """The play is replayed and checked here, once, before any lock."""
        play = Play.objects.select_related("entry").get(run=run)
        if not play.outcome:
            if (sealed := self.read(run, play.entry.address, now=now)) is None:
                return False
            _add_to_total(run, sealed, now)
        return True


@locks.atomic
def _add_to_total(run: Run, sealed: Sealed, now: datetime) -> None:
    game = run.game
    assert run.player_id is not None
    days.lock(game.game_key, shared=True)
    locks.take_players(run.player_id)
    play = Play.objects.select_related("entry__round").get(run=run)
    if play.outcome:
        return
    entry, counts, score = play.entry, sealed.fate is Fate.PLAYED, sealed.side.result.score
    play.outcome = Play.Outcome.COUNTED if counts else Play.Outcome(sealed.fate)
    play.save()
    if not counts:
        days.add_plays(days.current(game.game_key, now=now), entry.player_id, entry.address, 1)
    elif score:
        reached_ms = next(each.at_ms for each in sealed.side.final.history() if each.score == score)
        entry.total += score
        entry.reached_at = max(filter(None, [entry.reached_at, game.instant(reached_ms)]))
        entry.save()
        standings.tell_overtaken(entry, score)
    fields = {"result": {"outcome": play.outcome, "round": entry.round.number}}
    record = ending.record_of(game, [sealed.side], fields)
    ending.store(game, [sealed.side], record, is_void=not counts, now=now)
    live.publish(TOPIC)
    live.tell(entry.player_id)
