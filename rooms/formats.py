"""Rooms and the queue for a quick match, as the engine calls them."""

from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from core import live, locks
from engine import contests, games
from engine.contests import Contest, Format
from players.models import Player
from rooms import changes, quick, refereeing
from rooms.models import Room, Seat
from wallet.models import Stake


class Rooms(Format):
    kind = "room"

    def page(self, contest: Contest) -> str:
        return games.get(contest.game_key).room_url(contest.id)

    def lock(self, contest: Contest) -> None:
        locks.take(self.level, f"room:{contest.id}")

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        return refereeing.step(UUID(contest.id), now, game_key=contest.game_key)

    def may_chat(self, player: Player, contest: Contest) -> bool:
        return player.seats.filter(room=UUID(contest.id)).exists()

    def finished_stakes(self) -> QuerySet[Stake]:
        return Stake.objects.filter(pk__in=Seat.objects.exclude(room__ended_at=None).values("stake"))


class Queue(Format):
    kind = "queue"
    level = locks.Level.SERIES

    def page(self, contest: Contest) -> str:
        return reverse("quick") + (
            "" if games.get(contest.game_key).is_default else f"?game={contest.game_key}"
        )

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        return quick.step(contest.game_key, now)


def adopt(stand_in: Player, player: Player, **signal: Any) -> None:
    """A guest's seats become the account's, but for rooms and events that the account is in too."""

    def is_shared(event: str) -> bool:
        has_stake = partial(contests.format_of(event).has_stake, contest=Contest.parse(event))
        return has_stake(stand_in) and has_stake(player)

    rooms = Room.objects.filter(seats__player=stand_in).exclude(seats__player=player)
    moving = [room for room in rooms if not (room.event and is_shared(room.event))]
    for room in moving:
        if not room.is_over:
            live.publish(changes.lock(room.pk).topic)
    Room.objects.filter(pk__in=[room.pk for room in moving], creator=stand_in).update(creator=player)
    stand_in.seats.filter(room__in=moving).update(player=player)
    stand_in.runs.filter(game__in=[room.game_id for room in moving]).update(player=player)
    stand_in.chat_messages.update(player=player)
    quick.stop_seeking(player=stand_in, now=timezone.now())


def wake_rooms_of_banned(instance: Player, **signal: Any) -> None:
    if not instance.is_active:
        for room in Room.objects.filter(
            Q(creator=instance) | Q(seats__player=instance), status__in=Room.WAITING
        ):
            contests.wake(room.contest, at=timezone.now())
