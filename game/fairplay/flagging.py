"""Checking a winner's runs, and holding what they won. The callers hold the ledger's lock."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from threading import Lock
from uuid import UUID

from cachetools import LRUCache, cached
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from game.fairplay import detection
from game.fairplay.models import FairPlaySettings, Hold
from game.runs import log
from game.runs.models import Mode, Run
from players import live, notifications
from players.alerts import alert_staff
from players.models import Notification, Player

RECENT = timedelta(days=30)
# A mode that keeps its moves elsewhere than in its runs says here how to read them.
LOOKS_BY_MODE: dict[str, Callable[[Run], list[detection.Look]]] = {}


def reasons_against(player: Player, run_ids: Sequence[UUID], *, now: datetime) -> list[str]:
    """Runs that were released are not held again for themselves."""
    released = holds_for_own_play(player).filter(status=Hold.Status.RELEASED)
    runs = _with_terms(Run.objects.filter(pk__in=run_ids).exclude(holds__in=released))
    own = [looks_of(run) for run in runs.order_by("game")]
    earlier = earlier_runs(player, run_ids, before=now) if own else []
    return detection.judge(own, [looks_of(run) for run in earlier])


def earlier_runs(player: Player, run_ids: Sequence[UUID], *, before: datetime) -> list[Run]:
    """The latest staked runs, oldest first. Staff who release a hold vouch for all that came before it."""
    vouched = holds_for_own_play(player).filter(
        status=Hold.Status.RELEASED, decided_by__isnull=False, decided_at__lt=before
    )
    since = max(before - RECENT, vouched.aggregate(at=Max("opened_at"))["at"] or before - RECENT)
    runs = Run.objects.filter(
        result__player=player,
        result__ended_at__gt=since,
        result__ended_at__lte=before,
        result__finds__gte=detection.FEWEST_FINDS,
    ).exclude(result__mode=Mode.SOLO)
    latest = _with_terms(runs.exclude(pk__in=run_ids)).order_by("-result__ended_at")
    return list(latest[: detection.RECENT_RUNS])[::-1]


def holds_for_own_play(player: Player) -> QuerySet[Hold]:
    """A decision on a spectator's gain vouches neither for them nor for the player they backed."""
    return player.holds.exclude(mode=Mode.POOL)


# A sealed log never changes, and a run is looked at again with each of its player's next wins.
@cached(
    LRUCache(200_000, getsizeof=lambda looks: len(looks) + 1),
    key=lambda run: (run.pk, run.terms),
    lock=Lock(),
)
def looks_of(run: Run) -> list[detection.Look]:
    if read := LOOKS_BY_MODE.get(run.game.mode):
        return read(run)
    return detection.looks_of(run.terms, log.moves_of(run))


def open_hold(hold: Hold, run_ids: Sequence[UUID], *, now: datetime) -> None:
    """Save the unsaved hold, and tell the player and the staff."""
    hold.opened_at = hold.outages_counted_at = now
    hold.release_at = now + timedelta(hours=FairPlaySettings.get().hold_hours)
    hold.save()
    hold.runs.set(Run.objects.filter(pk__in=run_ids))
    if hold.backed:
        text = _("Your gain on %s is held while their play is checked.") % hold.backed
    else:
        text = _("Your %s result is held for a fair play check. You can answer.") % hold.get_mode_display()
    tell(hold, text, now=now)
    message = f"{hold} waits in the review queue until {hold.release_at:%Y-%m-%d %H:%M %Z}."
    transaction.on_commit(partial(alert_staff, "A win is held", " ".join([message, *hold.reasons])))


def tell(hold: Hold, text: str, *, now: datetime) -> None:
    key, page = f"hold:{hold.pk}:{hold.status}", hold.get_absolute_url()
    notifications.notify([hold.player], Notification.Kind.REWARD, key=key, text=text, page=page, now=now)
    live.publish(hold.topic)


def _with_terms(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("game__edition").defer("game__edition__picture_ids")
