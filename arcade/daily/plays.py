"""A play, from the press of the button to its place in the day's total."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from arcade.daily import rounds
from arcade.daily.models import TOPIC, Play
from arcade.rules import daily
from game import records, rules
from game.models import Game, LoggedMove, Mode, Run
from game.outages import heartbeat
from game.pictures.editions import staked_edition
from game.runs import log
from game.runs.consumer import announce_change
from game.runs.starting import READY_WITHIN, start_run
from game.stakes import engagements
from game.timers import each_alone
from players import limits, live
from players.models import Player
from players.refusals import Refusal
from wallet.ledger import books


@transaction.atomic
def begin(*, player: Player, run_id: UUID, now: datetime) -> Run:
    """While one of their plays is open, a player gets that one, so a double click uses one play."""
    books.lock()
    if running := Play.objects.filter(entry__player=player, outcome="", ended_at=None).first():
        return running.run
    entry = rounds.current(now=now).entries.filter(player=player, plays_left__gt=0).first()
    if entry is None:
        raise Refusal(_("You have no plays left in this round. One ticket buys ten."), code="no_plays")
    for subject in (limits.subject_of(player), entry.address):
        limits.limit_of(subject).check_not_excluded(now)
    engagements.engage(player, Run(id=run_id).get_absolute_url())
    entry.plays_left -= 1
    entry.save()
    game = Game.objects.create(mode=Mode.DAILY, edition=staked_edition(), created_at=now)
    run = game.runs.create(id=run_id, player=player, lives=daily.LIVES, due_at=now + READY_WITHIN)
    entry.plays.create(run=run)
    return run


@transaction.atomic
def seal(*, run_id: UUID, now: datetime) -> bool:
    """Seal the play if it is over, was never started or has met an outage, and say whether it is sealed."""
    run = log.lock(run_id)
    if run.due_at is None:
        return True
    started_at, outage_end = run.game.started_at, heartbeat.last_outage_end()
    if started_at is None:
        if now < run.due_at:
            return False
        run = start_run(run_id=run_id, player_bytes=None, now=now)
    last_at = run.game.instant(daily.PLAY_MS)
    stops = started_at is None or now > last_at or (outage_end is not None and started_at < outage_end)
    if final := log.seal_if_over(run, now=min(now, last_at), abandon=stops):
        Play.objects.filter(run=run).update(ended_at=run.game.instant(final.at_ms))
        engagements.release(run.get_absolute_url())
        announce_change(run.pk)
    else:
        Run.objects.filter(pk=run_id, due_at__gt=last_at).update(due_at=last_at)
    return run.is_sealed


def count_due(*, now: datetime) -> None:
    """The timer's round. It seals a moment behind, so that every move stamped by then is on disk."""
    until, open_plays = now - log.GRACE, Play.objects.filter(outcome="")
    quits = LoggedMove.objects.filter(run=OuterRef("run"), kind=rules.MoveKind.QUIT)
    over = Q(run__due_at__lte=until) | Q(Exists(quits))
    if outage_end := heartbeat.last_outage_end():
        over |= Q(run__game__started_at__lt=outage_end)
    each_alone(open_plays.filter(over, ended_at=None), lambda play: seal(run_id=play.pk, now=until))
    each_alone(open_plays.exclude(ended_at=None).order_by("ended_at"), lambda play: _count(play.pk, now))


@transaction.atomic
def _count(run_id: UUID, now: datetime) -> None:
    books.lock()
    plays = Play.objects.select_related("entry", "run__game__edition__bank")
    play = plays.defer("run__game__edition__picture_ids").get(pk=run_id)
    if play.outcome or play.ended_at is None:
        return
    run, entry, final = play.run, play.entry, log.read(play.run).state
    if run.player_bytes is None:
        play.outcome = Play.Outcome.UNPLAYED
    elif (was_down := heartbeat.was_down(run.game.instant(0), play.ended_at, now=now)) is None:
        return
    else:
        was_cut_short = final.ending is rules.Ending.CLOSED and final.at_ms < daily.PLAY_MS
        play.outcome = Play.Outcome.VOID if was_down or was_cut_short else Play.Outcome.COUNTED
    play.save()
    counts = play.outcome == Play.Outcome.COUNTED
    if not counts:
        rounds.add_plays(rounds.current(now=now), entry.player_id, entry.address, 1)
    elif final.score:
        # With one life, the last try began with the last find.
        entry.total, entry.reached_at = entry.total + final.score, run.game.instant(final.current.began_ms)
        entry.save()
    log.record_result(run, final, ranked=counts)
    verdict = {"outcome": play.outcome, "round": entry.round_id}
    records.store(run.game, [records.Part(run, final, entry.address)], verdict=verdict)
    live.publish(TOPIC)
    live.tell(entry.player_id)
