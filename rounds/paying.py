"""Sharing out a round that has ended, once its last play is counted."""

from collections import defaultdict
from datetime import datetime
from functools import partial
from typing import Any

from django.utils.translation import ngettext

from core import live, locks
from engine import records
from engine.fairplay import flagging
from engine.models import Entrant, Mode, Payout
from engine.outages import heartbeat
from engine.shares import Rule
from engine.stakes import payouts
from players import notifications
from players.models import Notification
from rounds import days, rules
from rounds.models import TOPIC, Entry, Play, Round
from rounds.plays import LAST_CALL
from wallet.ledger import books
from wallet.ledger.books import Posting
from wallet.models import Reason, Wallet


def pay_due(game_key: str, *, now: datetime) -> None:
    """In order, since each pot holds what the one before it left."""
    days.current(game_key, now=now)
    for ended in list(
        Round.objects.filter(game_key=game_key, paid_at=None, closes_at__lte=now).order_by("number")
    ):
        leaders = list(ended.ranking.values_list("pk", flat=True)[: rules.WINNERS])
        unchecked = Play.objects.filter(entry__in=leaders, run__result__signs__isnull=True)
        flagging.check_runs(unchecked.values_list("run", flat=True))
        if not _pay(ended, now):
            break


@locks.atomic
def _pay(ended: Round, now: datetime) -> bool:
    days.lock(ended.game_key)
    ended = Round.objects.get(pk=ended.pk)
    if ended.paid_at:
        return True
    down_at_the_end = heartbeat.was_down(ended.closes_at - LAST_CALL, ended.closes_at, now=now)
    if down_at_the_end is None or Play.objects.filter(entry__round=ended, outcome="").exists():
        return False
    key = ended.takings.label
    books.post(
        Posting(f"{key}:pot", ended.takings, ended.pot, books.balance(ended.takings), Reason.SPENT), now=now
    )
    ranking = list(ended.ranking)
    ended.pot_units = books.balance(ended.pot)
    split = rules.split(ended.pot_units, [entry.total for entry in ranking], ended.service_percent)
    ended.service_units, ended.carried_units, ended.paid_at = split.service_units, split.carried_units, now
    books.post(Posting(f"{key}:service", ended.pot, books.FEES, split.service_units, Reason.SPENT), now=now)
    if ranking:
        _reward(ended, ranking, split, now)
    ended.save()
    if ended.closed_early or down_at_the_end or _had_a_long_outage(ended):
        _carry_plays_over(ended, now)
    live.publish(TOPIC)
    return True


def _had_a_long_outage(ended: Round) -> bool:
    return any(each.began_at < ended.closes_at for each in heartbeat.long_outages(since=ended.opened_at))


def _carry_plays_over(ended: Round, now: datetime) -> None:
    today = days.current(ended.game_key, now=now)
    for entry in ended.entries.filter(plays_left__gt=0).select_related("player"):
        days.add_plays(today, entry.player_id, entry.address, entry.plays_left)
        notifications.notify(
            [entry.player],
            Notification.Kind.REWARD,
            key=f"{ended.takings.label}:carried",
            text=partial(_news_of_carrying, ended, entry.plays_left),
            page=today.get_absolute_url(),
            now=now,
        )


def _news_of_carrying(ended: Round, plays: int) -> str:
    text = ngettext(
        "You could not use all of %(round)s, so your %(n)d unused play has moved to the next.",
        "You could not use all of %(round)s, so your %(n)d unused plays have moved to the next.",
        plays,
    )
    return text % {"round": ended, "n": plays}


def _reward(ended: Round, ranking: list[Entry], split: rules.Split, now: datetime) -> None:
    run_ids, listed = defaultdict[int, list[str]](list), defaultdict[int, list[dict[str, Any]]](list)
    counted = Play.objects.filter(entry__round=ended, outcome=Play.Outcome.COUNTED).order_by("ended_at")
    for entry_id, run_id, record_hash, score in counted.values_list(
        "entry", "run", "run__game__record__sha256", "run__result__score"
    ):
        run_ids[entry_id].append(str(run_id))
        listed[entry_id].append({"sha256": record_hash, "score": score})
    # The plays were paid for long ago, and the player may have moved to another wallet since.
    linked = dict(Wallet.objects.filter(player__daily_entries__round=ended).values_list("player", "address"))
    entrants = [
        Entrant(
            player_id=entry.player_id,
            address=linked.get(entry.player_id, entry.address),
            place=place,
            weight=entry.total,
            run_ids=run_ids[entry.pk],
        )
        for place, entry in enumerate(ranking, 1)
    ]
    players = [
        {
            "address": entrant.address,
            "total": entry.total,
            "reached_ms": entry.reached_at and round(1000 * entry.reached_at.timestamp()),
            "plays": listed[entry.pk],
        }
        for entry, entrant in zip(ranking, entrants, strict=True)
    ]
    fields = {
        "mode": "daily_round",
        "round": ended.number,
        "closed_at": ended.closes_at.isoformat(),
        "pot_units": ended.pot_units,
        "service_percent": ended.service_percent,
        "players": players,
        "result": vars(split),
    }
    ended.record = records.store(fields | ({} if ended.game_type.is_default else {"game": ended.game_key}))
    payout = Payout(
        key=ended.takings.label,
        mode=Mode.DAILY,
        contest=ended.contest,
        pot_label=ended.pot.label,
        units=ended.pot_units - split.service_units,
        rule=Rule.TOTALS,
        paid_places=rules.WINNERS,
        record_hash=ended.record.sha256,
        claimable_at=now,
    )
    payouts.begin(payout, entrants, now=now)
