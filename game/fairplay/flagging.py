"""Checking runs for signs of inhuman play, and opening holds.

A check replays runs, so it is made once, before the ledger's lock is taken, and stored with the result.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from threading import Lock
from uuid import UUID

from cachetools import LRUCache, cached
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from core import live
from game.fairplay import detection
from game.fairplay.detection import Look, Sign
from game.fairplay.models import STRONG_HOLD, FairPlaySettings, Hold
from game.runs import log
from game.runs.models import Mode, Result, Run
from game.stakes.models import Payout, Prize
from players import notifications
from players.alerts import alert_staff
from players.models import Notification, Player

RECENT = timedelta(days=30)
MAX_REASONS = 10
# A mode that keeps its moves elsewhere than in its runs says here how to read them.
LOOKS_BY_MODE: dict[str, Callable[[Run], list[Look]]] = {}


@dataclass(frozen=True)
class Suspicion:
    player: Player
    run_ids: Sequence[UUID | str]
    signs: Sequence[Sign]

    @property
    def is_strong(self) -> bool:
        return any(sign.is_strong for sign in self.signs)


def signs_in(looks: Sequence[Look], player: Player, *, ended_at: datetime) -> list[Sign]:
    """Check a run that has just ended. Store the answer in its result's `signs`."""
    is_telling = len(detection.find_times_ms(looks)) >= detection.FEWEST_FINDS
    earlier = earlier_runs(player, before=ended_at) if is_telling else []
    return detection.judge(looks, [looks_of(run) for run in earlier])


def check_runs(run_ids: Iterable[UUID | str]) -> None:
    """Check those of the finished runs that have not been checked."""
    unchecked = Run.objects.filter(pk__in=list(run_ids), result__signs__isnull=True, result__isnull=False)
    for run in _with_terms(unchecked).select_related("player", "result"):
        assert run.player is not None
        signs = signs_in(looks_of(run), run.player, ended_at=run.result.ended_at)
        Result.objects.filter(run=run).update(signs=signs)


def suspicion_of(player: Player, run_ids: Sequence[UUID | str]) -> Suspicion | None:
    """Why what these runs have won should be held, if it should. A released run is not held again."""
    check_runs(run_ids)
    released = holds_for_own_play(player).filter(status=Hold.Status.RELEASED)
    results = Result.objects.filter(run__pk__in=run_ids).exclude(run__holds__in=released).order_by("ended_at")
    signs = [Sign(*sign) for stored in results.values_list("signs", flat=True) for sign in stored or ()]
    if not player.is_active and not player.closed_at:
        # So that a ban by itself decides no contest.
        signs.append(Sign(_("The player is banned."), is_strong=True))
    if holds_for_own_play(player).filter(status__in=Hold.VOIDED, runs__in=results.values("run")).exists():
        signs.append(_voided_sign())
    return Suspicion(player, run_ids, signs) if signs else None


def strengthen_holds_on_runs_of(voided: Hold, *, now: datetime) -> None:
    """Whatever else a voided run helped to win is no longer released by time."""
    weak = holds_for_own_play(voided.player).filter(status=Hold.Status.HELD, is_strong=False)
    for hold in weak.filter(runs__in=voided.runs.all()).distinct():
        hold.is_strong, hold.reasons = True, [_voided_sign().reason, *hold.reasons]
        hold.due_at, hold.outages_counted_at = now + STRONG_HOLD, now
        hold.save()


def earlier_runs(player: Player, *, before: datetime) -> list[Run]:
    """The latest staked runs, oldest first. Staff who release a hold vouch for all that came before it."""
    vouched = holds_for_own_play(player).filter(
        status=Hold.Status.RELEASED, decided_by__isnull=False, decided_at__lt=before
    )
    since = max(before - RECENT, vouched.aggregate(at=Max("opened_at"))["at"] or before - RECENT)
    runs = Run.objects.filter(
        result__player=player,
        result__ended_at__gt=since,
        result__ended_at__lt=before,
        result__finds__gte=detection.FEWEST_FINDS,
    ).exclude(result__mode=Mode.SOLO)
    return list(_with_terms(runs).order_by("-result__ended_at")[: detection.RECENT_RUNS])[::-1]


def holds_for_own_play(player: Player) -> QuerySet[Hold]:
    """A decision on a spectator's gain vouches neither for them nor for the player they backed."""
    return player.holds.exclude(mode=Mode.POOL, prize__isnull=False)


# A sealed log never changes, and a run is looked at again with each of its player's next runs.
@cached(
    LRUCache(200_000, getsizeof=lambda looks: len(looks) + 1),
    key=lambda run: (run.pk, run.terms),
    lock=Lock(),
)
def looks_of(run: Run) -> list[Look]:
    if read := LOOKS_BY_MODE.get(run.game.mode):
        return read(run)
    return detection.looks_of(run.terms, log.moves_of(run))


def open_hold(payout: Payout, suspicion: Suspicion, *, prize: Prize | None = None, now: datetime) -> Hold:
    """Hold one prize or, without one, the whole contest. The caller holds the ledger's lock."""
    signs = sorted(suspicion.signs, key=lambda sign: not sign.is_strong)
    lasts = STRONG_HOLD if suspicion.is_strong else timedelta(hours=FairPlaySettings.get_solo().hold_hours)
    # A High Score run that was held before it was judged keeps its hold, and the player's answers.
    unjudged = Hold.objects.filter(page=payout.page, payout=None, status=Hold.Status.HELD).first()
    hold = unjudged or Hold(player=suspicion.player, mode=payout.mode, page=payout.page, opened_at=now)
    hold.payout, hold.prize, hold.is_strong = payout, prize, suspicion.is_strong
    hold.reasons = [sign.reason for sign in signs[:MAX_REASONS]]
    hold.due_at, hold.outages_counted_at, hold.reminded_at = now + lasts, now, now
    hold.save()
    hold.runs.set(Run.objects.filter(pk__in=suspicion.run_ids))
    if hold.backed:
        text = _("Your gain on %s is held while their play is checked.") % hold.backed
    else:
        text = _("Your %s result is held for a fair play check. You can answer.") % hold.subject
    tell(hold, text, now=now)
    remind_staff(hold, "A win is held")
    return hold


def remind_staff(hold: Hold, subject: str) -> None:
    ending = "void" if hold.is_strong else "released"
    message = f"{hold} waits in the review queue, and is {ending} on {hold.due_at:%Y-%m-%d %H:%M %Z}."
    transaction.on_commit(partial(alert_staff, subject, " ".join([message, *hold.reasons])))


def tell(hold: Hold, text: str, *, now: datetime) -> None:
    key, page = f"hold:{hold.pk}:{hold.status}", hold.get_absolute_url()
    notifications.notify([hold.player], Notification.Kind.REWARD, key=key, text=text, page=page, now=now)
    live.publish(hold.topic)


def _voided_sign() -> Sign:
    return Sign(_("A run that counts for this was voided."), is_strong=True)


def _with_terms(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("game__edition").defer("game__edition__picture_ids")
