"""Age, a daily limit and self-exclusion. A subject is an account or an address; a limit binds both."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.lookups import In
from django.utils.translation import gettext as _

from core import prepared
from core.refusals import Refusal
from players.models import Player, PlayLimit

COOLING_OFF = timedelta(hours=24)


def subject_of(player: Player) -> str:
    return f"player:{player.pk}"


def limit_of(subject: str) -> PlayLimit:
    return prepared.first(_stored([subject])) or PlayLimit(subject=subject)


@prepared.objects()
def _stored(subjects: Sequence[str]) -> QuerySet[PlayLimit]:
    return PlayLimit.objects.filter(In(F("subject"), subjects))


def strictest(subjects: Sequence[str], *, now: datetime) -> PlayLimit:
    """What binds someone who is all of these subjects, as an unsaved limit."""
    if not (found := _stored(subjects)):
        return PlayLimit()
    daily = [limit for limit in found if limit.daily_tickets_at(now) is not None]
    lowest = min(daily, key=lambda limit: limit.daily_tickets_at(now) or 0, default=PlayLimit())
    ends = [limit.excluded_until for limit in found if limit.excluded_until and limit.excluded_until > now]
    binding = PlayLimit(daily_tickets=lowest.daily_tickets_at(now), excluded_until=max(ends, default=None))
    if lowest.raised_from and lowest.raised_from > now:
        binding.raised_to, binding.raised_from = lowest.raised_to, lowest.raised_from
    return binding


def confirm_adult(player: Player, *, now: datetime) -> None:
    Player.objects.filter(pk=player.pk, adult_since=None).update(adult_since=now)


def check_adult(player: Player) -> None:
    if not Player.objects.filter(pk=player.pk, adult_since__isnull=False).exists():
        raise Refusal(_("Playing for tickets is for adults. Confirm that you are 18 or over."), code="age")


@transaction.atomic
def set_daily_limit(subjects: Iterable[str], tickets: int | None, *, now: datetime) -> None:
    """A lower limit holds at once. A higher one, or none, holds after 24 hours."""
    for limit in _locked(subjects):
        current = limit.daily_tickets_at(now)
        if current is None or (tickets is not None and tickets <= current):
            limit.daily_tickets, limit.raised_to, limit.raised_from = tickets, None, None
        elif not (limit.raised_from and limit.raised_from > now and limit.raised_to == tickets):
            limit.daily_tickets, limit.raised_to, limit.raised_from = current, tickets, now + COOLING_OFF
        limit.save()


@transaction.atomic
def exclude(subjects: Iterable[str], *, until: datetime) -> None:
    """An exclusion can be made longer, never shorter."""
    for limit in _locked(subjects):
        limit.excluded_until = max(until, limit.excluded_until or until)
        limit.save()


@transaction.atomic
def share(subjects: Iterable[str], *, now: datetime) -> None:
    """Bind each subject by the strictest of their limits, as when a wallet is linked to an account."""
    found = _locked(subjects)
    ends = [limit.excluded_until for limit in found if limit.excluded_until]
    daily = [tickets for limit in found if (tickets := limit.daily_tickets_at(now)) is not None]
    if ends:
        exclude([limit.subject for limit in found], until=max(ends))
    if daily:
        looser = [limit.subject for limit in found if limit.daily_tickets_at(now) != min(daily)]
        set_daily_limit(looser, min(daily), now=now)


def _locked(subjects: Iterable[str]) -> list[PlayLimit]:
    return [PlayLimit.objects.select_for_update().get_or_create(subject=each)[0] for each in sorted(subjects)]
