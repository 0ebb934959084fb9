"""Adding what was read from the site's tables to the daily sums."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime

from django.utils import timezone

from figures.models import RETURNS, ActiveDay, Measure, SignUp, Tally

FIRST_STEPS = (Measure.FIRST_GAME, Measure.FIRST_WALLET, Measure.FIRST_STAKE)
Sums = Counter[tuple[date, str, str]]  # by day, measure and game


@dataclass
class Batch:
    """Only `sums` and `sign_ups` must not be stored twice. The others may repeat what is known."""

    sums: Sums = field(default_factory=Counter)
    sign_ups: dict[int, date] = field(default_factory=dict)
    active_days: set[tuple[int, date]] = field(default_factory=set)
    steps: set[tuple[int, Measure]] = field(default_factory=set)

    def add(self, at: datetime, measure: Measure, value: int = 1, game_key: str = "") -> None:
        self.sums[day_of(at), measure, game_key] += value

    def add_play(self, player_id: int, at: datetime) -> None:
        self.active_days.add((player_id, day_of(at)))
        self.steps.add((player_id, Measure.FIRST_GAME))


def day_of(at: datetime) -> date:
    return at.astimezone(timezone.get_default_timezone()).date()


def store(batch: Batch) -> None:
    """The caller holds the figures' lock."""
    SignUp.objects.bulk_create(SignUp(player_id=pk, day=day) for pk, day in batch.sign_ups.items())
    known = SignUp.objects.in_bulk({player_id for player_id, _ in batch.steps})
    sums = Sums((day, Measure.SIGN_UPS, "") for day in batch.sign_ups.values())
    _add(batch.sums + sums + _store_steps(batch, known) + _store_active_days(batch, known))


def _store_steps(batch: Batch, known: dict[int, SignUp]) -> Sums:
    sums = Sums()
    for step in FIRST_STEPS:
        new = [each for pk, each in known.items() if (pk, step) in batch.steps and not getattr(each, step)]
        SignUp.objects.filter(pk__in=[each.pk for each in new]).update(**{step.value: True})
        sums.update((each.day, step, "") for each in new)
    return sums


def _store_active_days(batch: Batch, known: dict[int, SignUp]) -> Sums:
    if not batch.active_days:
        return Sums()
    player_ids, days = zip(*batch.active_days, strict=True)
    stored = ActiveDay.objects.filter(player__in=set(player_ids), day__range=(min(days), max(days)))
    new = batch.active_days - set(stored.values_list("player", "day"))
    ActiveDay.objects.bulk_create(ActiveDay(player_id=player_id, day=day) for player_id, day in new)
    sums = Sums((day, Measure.ACTIVE, "") for _, day in new)
    for player_id, day in new:
        if (sign_up := known.get(player_id)) and (measure := RETURNS.get((day - sign_up.day).days)):
            sums[sign_up.day, measure, ""] += 1
    return sums


def _add(sums: Sums) -> None:
    stored = Tally.objects.filter(day__in={key[0] for key in sums}, measure__in={key[1] for key in sums})
    before = {row[:3]: row[3] for row in stored.values_list("day", "measure", "game_key", "value")}
    Tally.objects.bulk_create(
        [
            Tally(day=key[0], measure=key[1], game_key=key[2], value=before.get(key, 0) + value)
            for key, value in sums.items()
        ],
        update_conflicts=True,
        unique_fields=["day", "measure", "game_key"],
        update_fields=["value"],
    )
