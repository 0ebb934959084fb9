"""Everything that happens because time has passed.

A change writes its deadline in its own transaction. A worker leases the deadline and calls its kind's step,
which reads the stored state, acts on it, and returns when to be called next. A step must be harmless when it
runs early, late, twice or in two processes at once.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.lookups import In
from django.utils import timezone

from core import prepared
from core.models import Deadline

logger = logging.getLogger(__name__)

T = TypeVar("T")
Step = Callable[[str, datetime], datetime | None]

POLL_S = 0.2
KEYS_AT_ONCE = 16
MAX_BATCHES = 8  # in one call, so that other kinds get their turn on a worker
RETRY_AFTER = timedelta(seconds=2)
# For a step that waits for something which cannot wake it, such as the next heartbeat.
SOON = timedelta(milliseconds=250)


@dataclass(frozen=True)
class Kind:
    step: Step
    lease: timedelta  # after this, the worker is taken to have died
    is_chore: bool


KINDS: dict[str, Kind] = {}


def register(kind: str, step: Step, *, lease_s: float = 10) -> None:
    """Each kind has a thread or a task of its own, so a slow one holds up no other."""
    KINDS[kind] = Kind(step, timedelta(seconds=lease_s), is_chore=False)


def register_chore(
    kind: str, chore: Callable[[datetime], object], *, every_s: float, lease_s: float = 10
) -> None:
    """Work that belongs to no contest. It runs when woken, and otherwise `every_s` after its last run.

    A chore that returns a time runs next at that time instead.
    """

    def step(key: str, now: datetime) -> datetime:
        due_at = chore(now)
        return due_at if isinstance(due_at, datetime) else now + timedelta(seconds=every_s)

    KINDS[kind] = Kind(step, timedelta(seconds=lease_s), is_chore=True)


def wake(kind: str, key: object = "", *, at: datetime) -> None:
    """Have the step called at that time, or earlier."""
    Deadline.objects.create(kind=kind, key=str(key), due_at=at)


def wake_contests(*, at: datetime) -> None:
    waiting = Deadline.objects.exclude(kind__in=_chores()).values_list("kind", "key").distinct()
    Deadline.objects.bulk_create(Deadline(kind=kind, key=key, due_at=at) for kind, key in waiting)


def start_chores(*, now: datetime) -> None:
    """When a process that works deadlines starts. Leases end, as theirs may be the one that has just died."""
    Deadline.objects.exclude(leased_until=None).update(leased_until=None)
    Deadline.objects.bulk_create(Deadline(kind=kind, due_at=now) for kind in _chores())


def due_kinds(*, now: datetime) -> list[str]:
    due = {kind for (kind,) in _due_kinds(now)}
    return [kind for kind in KINDS if kind in due]


def work(kind: str, clock: Callable[[], datetime] = timezone.now) -> None:
    """Call the steps of this kind that are due, a few at a time. One that fails is tried again later."""
    for _ in range(MAX_BATCHES):
        leased = _lease(kind, clock())
        following = _call_steps(kind, leased, clock)
        if len(leased) < KEYS_AT_ONCE and not any(each.due_at <= clock() for each in following):
            return


def _call_steps(kind: str, leased: dict[str, list[int]], clock: Callable[[], datetime]) -> list[Deadline]:
    done, following = [], []
    for key, ids in leased.items():
        try:
            due_at = KINDS[kind].step(key, clock())
        except Exception:
            logger.exception("%s could not go on. It will be tried again.", f"{kind} {key}".strip())
            # It keeps its time, so that it shows as overdue. The oldest row stands for the others.
            Deadline.objects.filter(pk=ids[0]).update(leased_until=clock() + RETRY_AFTER)
            done += ids[1:]
        else:
            done += ids
            following += [Deadline(kind=kind, key=key, due_at=due_at)] if due_at else []
    if done:
        with transaction.atomic():
            Deadline.objects.filter(pk__in=done).delete()
            Deadline.objects.bulk_create(following)
    return following


def work_until_idle(*, now: datetime, chores: bool = False) -> None:
    """For simulations, whose clock stands still until nothing is due."""
    while kinds := [kind for kind in due_kinds(now=now) if chores or not KINDS[kind].is_chore]:
        for kind in kinds:
            work(kind, lambda: now)


def each_alone(items: Iterable[T], act: Callable[[T], object]) -> None:
    """For a chore: one item that fails must not hold up those behind it."""
    for item in list(items):
        try:
            act(item)
        except Exception:
            logger.exception("%s could not go on. The others do.", item)


def overdue(before: datetime) -> QuerySet[Deadline]:
    """The contests' deadlines that no step has met yet, the oldest first."""
    contests = KINDS.keys() - _chores()
    return Deadline.objects.filter(kind__in=contests, due_at__lt=before).order_by("due_at")


def lags_s(*, now: datetime) -> dict[str, float]:
    """For each kind, how long its oldest due deadline has waited."""
    oldest = dict(Deadline.objects.filter(due_at__lt=now).values_list("kind").annotate(Min("due_at")))
    return {kind: (now - oldest.get(kind, now)).total_seconds() for kind in KINDS}


def _chores() -> list[str]:
    return [name for name, kind in KINDS.items() if kind.is_chore]


def _free(now: datetime) -> QuerySet[Deadline]:
    taken = Deadline.objects.filter(kind=OuterRef("kind"), key=OuterRef("key"), leased_until__gt=now)
    return Deadline.objects.filter(~Exists(taken), due_at__lte=now)


@prepared.rows
def _due_kinds(now: datetime) -> QuerySet[Deadline, Any]:
    return _free(now).values_list("kind").distinct()


@prepared.rows
def _lock_due(kind: str, now: datetime) -> QuerySet[Deadline, Any]:
    due = _free(now).filter(kind=kind).select_for_update(skip_locked=True).order_by("due_at", "pk")
    return due.values_list("key")[: 4 * KEYS_AT_ONCE]


@prepared.rows
def _lock_rows(kind: str, keys: Sequence[str], now: datetime) -> QuerySet[Deadline, Any]:
    unleased = Q(leased_until=None) | Q(leased_until__lte=now)
    rows = Deadline.objects.filter(unleased, In(F("key"), keys), kind=kind).select_for_update(
        skip_locked=True
    )
    return rows.order_by("due_at", "pk").values_list("key", "pk")


@transaction.atomic
def _lease(kind: str, now: datetime) -> dict[str, list[int]]:
    """All the rows of some keys, due or not. The step's answer replaces them, but none written after this."""
    keys = list(dict.fromkeys(key for (key,) in _lock_due(kind, now)))[:KEYS_AT_ONCE]
    ids = defaultdict[str, list[int]](list)
    for key, pk in _lock_rows(kind, keys, now):
        ids[key].append(pk)
    leased = [pk for own in ids.values() for pk in own]
    Deadline.objects.filter(pk__in=leased).update(leased_until=now + KINDS[kind].lease)
    return ids
