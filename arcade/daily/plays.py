"""A play, from the press of the button to its place in the day's total."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from arcade.daily import rounds
from arcade.daily.models import TOPIC, Play
from arcade.rules import daily
from core import live
from core.refusals import Refusal
from game import records, rules
from game.fairplay.detection import Sign
from game.models import Game, Mode, Run
from game.pictures.editions import staked_edition
from game.runs import log
from game.runs.starting import READY_WITHIN
from game.stakes import engagements, lone_runs
from game.timers import each_alone
from players import limits
from players.models import Player
from wallet.ledger import books

# Plays keep until their round ends, so a full site puts them off, but not this close to that end.
LAST_CALL = timedelta(minutes=15)


@transaction.atomic
def begin(*, player: Player, run_id: UUID, now: datetime) -> Run:
    """While one of their plays is open, a player gets that one, so a double click uses one play."""
    books.lock()
    if running := Play.objects.filter(entry__player=player, outcome="", ended_at=None).first():
        return running.run
    today = rounds.current(now=now)
    entry = today.entries.filter(player=player, plays_left__gt=0).first()
    if entry is None:
        raise Refusal(_("You have no plays left in this round. One ticket buys ten."), code="no_plays")
    for subject in (limits.subject_of(player), entry.address):
        limits.limit_of(subject).check_not_excluded(now)
    engagements.engage(
        player, Run(id=run_id).get_absolute_url(), cannot_wait=today.closes_at - now <= LAST_CALL
    )
    entry.plays_left -= 1
    entry.save()
    game = Game.objects.create(mode=Mode.DAILY, edition=staked_edition(), created_at=now)
    run = game.runs.create(id=run_id, player=player, lives=daily.LIVES, due_at=now + READY_WITHIN)
    entry.plays.create(run=run)
    return run


def seal(*, run_id: UUID, now: datetime) -> bool:
    return lone_runs.seal(run_id, _note_end, last_ms=_last_ms, now=now)


def count_due(*, now: datetime) -> None:
    """The timer's round. It seals a moment behind, so that every move stamped by then is on disk."""
    until, running = now - log.GRACE, Run.objects.filter(daily_play__outcome="", daily_play__ended_at=None)
    over = lone_runs.possibly_over(running, until).values_list("pk", flat=True)
    each_alone(over, lambda run_id: seal(run_id=run_id, now=until), what="Play")
    sealed = Play.objects.filter(outcome="").exclude(ended_at=None).order_by("ended_at")
    each_alone(sealed, lambda play: _count(play.pk, now), what="Play")


def _last_ms(state: rules.RunState) -> int:
    return daily.PLAY_MS


def _note_end(run: Run, ended_at: datetime) -> None:
    Play.objects.filter(run=run).update(ended_at=ended_at)


def _count(run_id: UUID, now: datetime) -> None:
    """The play is replayed and checked here, once, before the lock."""
    plays = Play.objects.select_related("entry", "run__player", "run__game__edition__bank")
    play = plays.defer("run__game__edition__picture_ids").get(pk=run_id)
    if sealed := lone_runs.read(play.run, last_ms=_last_ms, now=now):
        _add_to_total(sealed, sealed.signs(), sealed.record_entry(play.entry.address), now)


@transaction.atomic
def _add_to_total(sealed: lone_runs.Sealed, signs: list[Sign], player: dict[str, Any], now: datetime) -> None:
    books.lock()
    run, final = sealed.run, sealed.final
    play = Play.objects.select_related("entry").get(pk=run.pk)
    if play.outcome:
        return
    entry, counts = play.entry, sealed.fate is lone_runs.Fate.PLAYED
    play.outcome = Play.Outcome.COUNTED if counts else Play.Outcome(sealed.fate)
    play.save()
    if not counts:
        rounds.add_plays(rounds.current(now=now), entry.player_id, entry.address, 1)
    elif final.score:
        # With one life, the last try began with the last find.
        entry.total, entry.reached_at = entry.total + final.score, run.game.instant(final.current.began_ms)
        entry.save()
    log.record_result(run, final, ranked=counts, signs=signs)
    records.store(run.game, [player], verdict={"outcome": play.outcome, "round": entry.round_id})
    live.publish(TOPIC)
    live.tell(entry.player_id)
