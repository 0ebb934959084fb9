"""Checking runs for signs of inhuman play, and opening holds.

A check replays runs, so it is made once, before any lock is taken, and stored with the result.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.db.models.lookups import In
from django.utils.translation import gettext as _

from core import deadlines, live, locks, prepared
from core.words import Words
from engine.fairplay.models import STRONG_HOLD, FairPlaySettings, Hold
from engine.models import Mode, Payout, Prize, Result, Run
from engine.rules import Sign, gettext_noop
from engine.runs import log
from players import notifications
from players.alerts import alert_staff
from players.models import Notification, Player

RECENT = timedelta(days=30)
MAX_REASONS = 10
HOLD = "hold"  # the kind of its deadline
RECENT_RUNS = 16


@dataclass(frozen=True)
class Suspicion:
    player: Player
    run_ids: Sequence[UUID | str]
    signs: Sequence[Sign]

    @property
    def is_strong(self) -> bool:
        return any(sign.is_strong for sign in self.signs)


def check_runs(run_ids: Iterable[UUID | str]) -> None:
    """Check those of the finished runs that have not been checked."""
    for run in _unchecked(_as_uuids(run_ids)):
        signs = run.game.game_type.signs(run, log.moves_of(run), ended_at=run.result.ended_at)
        Result.objects.filter(run=run).update(signs=signs)


def suspicion_of(player: Player, run_ids: Sequence[UUID | str]) -> Suspicion | None:
    """Why what these runs have won should be held, if it should. A released run is not held again."""
    check_runs(run_ids)
    unreleased = _unreleased_signs(player.pk, _as_uuids(run_ids))
    signs = _read_signs(stored for _run_id, stored in unreleased)
    if not player.is_active and not player.closed_at:
        # So that a ban by itself decides no contest.
        signs.append(Sign(gettext_noop("The player is banned."), is_strong=True))
    if _voided_holds(player.pk, [run_id for run_id, _signs in unreleased]):
        signs.append(_voided_sign())
    return Suspicion(player, run_ids, signs) if signs else None


def strengthen_holds_on_runs_of(voided: Hold, *, now: datetime) -> None:
    """Whatever else a voided run helped to win is no longer released by time."""
    locks.take_players(voided.player_id)
    weak = holds_for_own_play(voided.player).filter(status=Hold.Status.HELD, is_strong=False)
    for hold in weak.filter(runs__in=voided.runs.all()).distinct():
        hold.is_strong, hold.reasons = True, [_voided_sign().reason, *hold.reasons]
        hold.due_at, hold.outages_counted_at = now + STRONG_HOLD, now
        hold.save()
        deadlines.wake(HOLD, hold.pk, at=now)


def earlier_runs(player: Player, like: Run, *, before: datetime) -> list[Run]:
    """The latest staked runs that can be compared with `like`, oldest first.

    Staff who release a hold vouch for all that came before it.
    """
    vouched = holds_for_own_play(player).filter(
        status=Hold.Status.RELEASED, decided_by__isnull=False, decided_at__lt=before
    )
    since = max(before - RECENT, vouched.aggregate(at=Max("opened_at"))["at"] or before - RECENT)
    runs = Run.objects.filter(
        like.game.game_type.comparable_runs(),
        result__player=player,
        result__ended_at__gt=since,
        result__ended_at__lt=before,
    ).exclude(result__is_free=True)
    return list(runs.select_related("game").order_by("-result__ended_at")[:RECENT_RUNS])[::-1]


def holds_for_own_play(player: Player | int) -> QuerySet[Hold]:
    """A decision on a spectator's gain vouches neither for them nor for the player they backed."""
    return Hold.objects.filter(player=player).exclude(mode=Mode.POOL, prize__isnull=False)


def open_hold(payout: Payout, suspicion: Suspicion, *, prize: Prize | None = None, now: datetime) -> Hold:
    """Hold one prize or, without one, the whole contest. The caller holds the contest's lock."""
    # Under the player's lock, either this sees that a run was voided, or the voiding sees this hold.
    locks.take_players(suspicion.player.pk)
    if not suspicion.is_strong and _voided_holds(suspicion.player.pk, _as_uuids(suspicion.run_ids)):
        suspicion = replace(suspicion, signs=[*suspicion.signs, _voided_sign()])
    signs = sorted(suspicion.signs, key=lambda sign: not sign.is_strong)
    lasts = STRONG_HOLD if suspicion.is_strong else timedelta(hours=FairPlaySettings.get_solo().hold_hours)
    # A High Score run that was held before it was judged keeps its hold, and the player's answers.
    unjudged = Hold.objects.filter(contest=payout.contest, payout=None, status=Hold.Status.HELD).first()
    hold = unjudged or Hold(player=suspicion.player, mode=payout.mode, contest=payout.contest, opened_at=now)
    hold.payout, hold.prize, hold.is_strong = payout, prize, suspicion.is_strong
    hold.reasons = [sign.reason for sign in signs[:MAX_REASONS]]
    hold.due_at, hold.outages_counted_at, hold.reminded_at = now + lasts, now, now
    hold.save()
    deadlines.wake(HOLD, hold.pk, at=now)
    hold.runs.set(Run.objects.filter(pk__in=suspicion.run_ids))
    if hold.backed:
        tell(hold, lambda: _("Your gain on %s is held while their play is checked.") % hold.backed, now=now)
    else:
        tell(
            hold,
            lambda: _("Your %s result is held for a fair play check. You can answer.") % hold.subject,
            now=now,
        )
    remind_staff(hold, "A win is held")
    return hold


def remind_staff(hold: Hold, subject: str) -> None:
    ending = "void" if hold.is_strong else "released"
    message = f"{hold} waits in the review queue, and is {ending} on {hold.due_at:%Y-%m-%d %H:%M %Z}."
    transaction.on_commit(partial(alert_staff, subject, " ".join([message, *hold.reasons])))


def tell(hold: Hold, text: Words, *, now: datetime) -> None:
    key, page = f"hold:{hold.pk}:{hold.status}", hold.get_absolute_url()
    notifications.notify([hold.player], Notification.Kind.REWARD, key=key, text=text, page=page, now=now)
    live.publish(hold.topic)


def translated_reasons(hold: Hold) -> list[str]:
    """A hold stores its reasons in English. One that no catalogue has is returned as it is."""
    stored = Result.objects.filter(run__holds=hold).values_list("signs", flat=True)
    signs = {sign.reason: sign for sign in _read_signs(stored)}
    return [signs[reason].translated(_) if reason in signs else _(reason) for reason in hold.reasons]


def _read_signs(of_each_run: Iterable[Any]) -> list[Sign]:
    return [Sign(*sign) for stored in of_each_run for sign in stored or ()]


def _as_uuids(run_ids: Iterable[UUID | str]) -> list[UUID]:
    return [UUID(str(each)) for each in run_ids]


@prepared.objects("game", "player", "result")
def _unchecked(run_ids: Sequence[UUID]) -> QuerySet[Run]:
    return Run.objects.filter(In(F("pk"), run_ids), result__signs__isnull=True, result__isnull=False)


@prepared.rows
def _unreleased_signs(player_id: int, run_ids: Sequence[UUID]) -> QuerySet[Result, Any]:
    released = holds_for_own_play(player_id).filter(status=Hold.Status.RELEASED)
    results = Result.objects.filter(In(F("pk"), run_ids)).exclude(run__holds__in=released)
    return results.order_by("ended_at").values_list("run", "signs")


@prepared.rows
def _voided_holds(player_id: int, run_ids: Sequence[UUID]) -> QuerySet[Hold, Any]:
    voided = holds_for_own_play(player_id).filter(In(F("runs"), run_ids), status__in=Hold.VOIDED)
    return voided.values_list("pk")


def _voided_sign() -> Sign:
    return Sign(gettext_noop("A run that counts for this was voided."), is_strong=True)
