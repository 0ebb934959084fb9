"""Tournaments and tours, as the engine calls them."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse

from core import live, locks
from engine.contests import Contest, Format
from engine.models import Payout, Prize
from players.models import Player
from tournaments import changes, directing, gifts
from tournaments.models import Event, Fee, Gift, Status
from wallet.models import Stake


class Events(Format):
    kind = "event"

    def page(self, contest: Contest) -> str:
        return reverse("event", args=[contest.id])

    def lock(self, contest: Contest) -> None:
        locks.take(locks.Level.SERIES, f"event:{contest.id}")

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        return directing.step(event_id=UUID(contest.id), now=now)

    def on_prize_changed(self, prize: Prize, *, now: datetime) -> None:
        live.publish(Event(pk=Contest.parse(prize.contest).id).topic)

    def has_stake(self, player: Player, contest: Contest) -> bool:
        """An added prize is no such stake, so that staff can look after an event that they sponsor."""
        return contest.kind == self.kind and player.subscriptions.filter(event=UUID(contest.id)).exists()

    def return_unwon(self, payout: Payout, units: int, *, now: datetime) -> int:
        return gifts.pay_back(payout, units, now=now)

    def may_chat(self, player: Player, contest: Contest) -> bool:
        joined = player.subscriptions.filter(event=UUID(contest.id), is_disqualified=False)
        return joined.exists() or Event.objects.filter(pk=contest.id, creator=player).exists()

    def are_rivals(self, player: Player, other: Player) -> bool:
        unfinished = Event.objects.filter(status__in=[Status.OPEN, Status.RUNNING])
        return unfinished.filter(subscriptions__player=player).filter(subscriptions__player=other).exists()

    def may_owe(self, player: Player) -> bool:
        return player.subscriptions.filter(is_disqualified=False, event__ended_at=None).exists()

    def finished_stakes(self) -> QuerySet[Stake]:
        fees = Fee.objects.exclude(subscription__event__ended_at=None).values("stake")
        added = Gift.objects.exclude(event__ended_at=None).values("stake")
        return Stake.objects.filter(Q(pk__in=fees) | Q(pk__in=added))


def adopt(stand_in: Player, player: Player, **signal: Any) -> None:
    """A guest's places in free events become the account's, but for those that it has joined too."""
    own = stand_in.subscriptions.exclude(event__subscriptions__player=player)
    for event_id in own.filter(event__ended_at=None).values_list("event", flat=True):
        changes.lock(event_id)
    stand_in.subscriptions.filter(pk__in=list(own.values_list("pk", flat=True))).update(player=player)
    stand_in.reminders.exclude(event__in=player.reminders.values("event")).update(player=player)
