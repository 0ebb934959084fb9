"""Prometheus metrics, on a port of their own that the proxy knows nothing of."""

from collections.abc import Iterator
from datetime import datetime

from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.models import Count, Min, Sum
from django.utils import timezone
from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

import engine.metrics  # noqa: F401  Registers the web process's own.
from core import breaker, deadlines
from engine import capacity
from ops.models import Audit
from wallet.models import Bridge, Reward


def serve(address: str) -> None:
    host, _, port = address.rpartition(":")
    try:
        start_http_server(int(port), host.strip("[]") or "127.0.0.1")
    except (OSError, ValueError, OverflowError) as error:
        raise CommandError(f"Cannot serve metrics on FIF_METRICS_ADDRESS={address}: {error}") from error
    REGISTRY.register(SiteCollector())


class SiteCollector(Collector):
    """Read from the database on each scrape, so it covers Celery's processes too."""

    def describe(self) -> list[GaugeMetricFamily]:
        return []  # Or registering would collect, before the tables are made.

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield _gauge("redis_lost", "1 while this process goes on without Redis.", breaker.is_open())
        is_overloaded = capacity.load.is_behind or capacity.load.is_short_of_files
        yield _gauge("overloaded", "1 while this process is behind, or short of open files.", is_overloaded)
        try:
            stored = list(stored_metrics(timezone.now()))
        except DatabaseError:
            stored = []
        finally:
            connection.close()
        yield _gauge("database_up", "1 if the database answers.", bool(stored))
        yield from stored


def stored_metrics(now: datetime) -> Iterator[GaugeMetricFamily]:
    def age_s(moment: datetime | None) -> float:
        return (now - moment).total_seconds() if moment else 0

    lags_s = deadlines.lags_s(now=now)
    yield _by("task", "timer_lag_seconds", "How long the oldest due deadline of a kind has waited.", lags_s)
    waits = {kind: lag_s for kind, lag_s in lags_s.items() if not deadlines.KINDS[kind].is_chore}
    yield _by("kind", "overdue_seconds", "The longest that a game has waited for a worker.", waits)

    bridge = Bridge.get_solo()
    behind = (bridge.head_block or 0) - (bridge.indexed_block or 0)
    yield _gauge("indexer_lag_blocks", "Blocks not booked yet, confirmations included.", behind)
    yield _gauge("indexer_lag_seconds", "Since every confirmed block was booked.", age_s(bridge.caught_up_at))
    yield _gauge("bridge_halted", "1 while no stake is taken.", bridge.stops_staking)
    if bridge.operator_gas_gwei is not None:
        yield _gauge("operator_gas_gwei", "What the operator has left for gas.", bridge.operator_gas_gwei)

    owed = Reward.objects.filter(unsettled_units__gt=0, held=False, due_at__lte=now).aggregate(
        count=Count("pk"), units=Sum("unsettled_units", default=0), oldest=Min("due_at")
    )
    yield _gauge("settlement_backlog_rewards", "Rewards that are due and not settled.", owed["count"])
    yield _gauge("settlement_backlog_units", "Their sum, in millionths of a token.", owed["units"])
    yield _gauge("settlement_backlog_seconds", "How long the oldest has been due.", age_s(owed["oldest"]))

    if audit := Audit.objects.last():
        outcomes = {outcome: float(outcome == audit.outcome) for outcome in Audit.Outcome.values}
        yield _by("outcome", "audit", "1 for the outcome of the latest audit.", outcomes)
        yield _gauge("audit_age_seconds", "Since the latest audit.", age_s(audit.made_at))


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"fif_{name}", meaning, value)


def _by(label: str, name: str, meaning: str, values: dict[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"fif_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
