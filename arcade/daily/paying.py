"""Sharing out a round that has ended, once its last play is counted."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from arcade.daily import rounds
from arcade.daily.models import POT, TOPIC, Entry, Play, Round
from arcade.rules import daily
from game.fairplay.models import Hold
from game.models import Mode
from game.outages import heartbeat
from game.stakes import prizes
from players import live
from wallet.bridge import claims
from wallet.ledger import books
from wallet.ledger.books import Move
from wallet.ledger.models import Reason
from wallet.models import Wallet


def pay_due(*, now: datetime) -> None:
    """In order, since each pot holds what the one before it left."""
    rounds.current(now=now)
    ended = Round.objects.filter(paid_at=None, closes_at__lte=now).order_by("number")
    for number in list(ended.values_list("number", flat=True)):
        if not _pay(number, now):
            break
    for reward_id in passed_on().values_list("passed_to__reward", flat=True):
        claims.order(reward_id, now=now)


def passed_on() -> QuerySet[Hold]:
    """Voided shares whose heirs have no claim ordered yet."""
    return Hold.objects.filter(
        mode=Mode.DAILY, passed_to__reward__isnull=False, passed_to__reward__claim=None
    )


@transaction.atomic
def _pay(number: int, now: datetime) -> bool:
    books.lock()
    ended = Round.objects.get(number=number)
    if ended.paid_at:
        return True
    closed_while_down = heartbeat.was_down(
        ended.closes_at - timedelta(milliseconds=1), ended.closes_at, now=now
    )
    if closed_while_down is None or Play.objects.filter(entry__round=ended, outcome="").exists():
        return False
    key = f"daily:{number}"
    books.post(Move(f"{key}:pot", ended.takings, POT, books.balance(ended.takings), Reason.SPENT), now=now)
    ranking = list(ended.ranking.select_related("player"))
    ended.pot_units = books.balance(POT)
    split = daily.split(ended.pot_units, [entry.total for entry in ranking], ended.service_percent)
    ended.service_units, ended.carried_units, ended.paid_at = split.service_units, split.carried_units, now
    books.post(Move(f"{key}:service", POT, books.FEES, split.service_units, Reason.SPENT), now=now)
    if ranking:
        _reward(ended, ranking, split, now)
    ended.save()
    if closed_while_down:
        today = rounds.current(now=now)
        for entry in ended.entries.filter(plays_left__gt=0):
            rounds.add_plays(today, entry.player_id, entry.address, entry.plays_left)
    live.publish(TOPIC)
    return True


def _reward(ended: Round, ranking: list[Entry], split: daily.Split, now: datetime) -> None:
    run_ids, listed = defaultdict[int, list[UUID]](list), defaultdict[int, list[dict[str, Any]]](list)
    counted = Play.objects.filter(entry__round=ended, outcome=Play.Outcome.COUNTED).order_by("ended_at")
    for entry_id, run_id, record_hash, score in counted.values_list(
        "entry", "run", "run__game__record__sha256", "run__result__score"
    ):
        run_ids[entry_id].append(run_id)
        listed[entry_id].append({"sha256": record_hash, "score": score})
    # The plays were paid for long ago, and the player may have moved to another wallet since.
    linked = dict(Wallet.objects.filter(player__daily_entries__round=ended).values_list("player", "address"))
    claimants = [
        prizes.Claimant(entry.player, linked.get(entry.player_id, entry.address), run_ids[entry.pk])
        for entry in ranking
    ]
    players = [
        {
            "address": claimant.address,
            "total": entry.total,
            "reached_ms": entry.reached_at and round(1000 * entry.reached_at.timestamp()),
            "plays": listed[entry.pk],
        }
        for entry, claimant in zip(ranking, claimants, strict=True)
    ]
    ended.write_record(
        "daily_round",
        round=ended.number,
        closed_at=ended.closes_at.isoformat(),
        pot_units=ended.pot_units,
        service_percent=ended.service_percent,
        players=players,
        result=vars(split),
    )
    source = prizes.Source(Mode.DAILY, ended.get_absolute_url(), POT, ended.record_hash)
    for rank, (entry, units) in enumerate(zip(ranking, split.prizes_units, strict=False), 1):
        entry.prize = prizes.award(
            source,
            key=f"daily:{ended.number}:rank:{rank}",
            winner=claimants[rank - 1],
            next_ranked=claimants[rank : rank + daily.WINNERS],
            units=units,
            due_at=now,
            now=now,
        )
        entry.save(update_fields=["prize"])
        if entry.prize.reward_id:
            claims.order(entry.prize.reward_id, now=now)
