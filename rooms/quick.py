"""The queue for a quick 1 vs 1."""

from datetime import datetime, timedelta
from functools import partial
from math import inf

from django.db.models import Q
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine import contests, games, ratings, switches
from engine.capacity import check_room_for_a_game
from engine.entropy import new_id
from engine.models import Mode
from engine.stakes import engagements
from players import notifications
from players.models import Notification, Player
from rooms import leavers, opening, pairing, starting, strangers
from rooms.models import Block, Room, RoomSettings, Seat, Seeker
from wallet.amounts import UNIT
from wallet.ledger import books, staking

DURATION_S = 180
WAIT_S = 60
PAIR_EVERY = timedelta(milliseconds=500)
PENALTY = timedelta(minutes=5)
# So that a closed tab is not paired, and fined, much later.
PATIENCE = timedelta(minutes=3)


def terms(game_key: str, tickets: int) -> Room:
    duration_s = opening.nearest_duration_s(games.get(game_key), DURATION_S)
    return opening.complete(
        Room(
            game_key=game_key,
            mode=Mode.DUEL,
            tickets=tickets,
            duration_s=duration_s,
            wait_s=WAIT_S,
            is_quick=True,
        )
    )


@locks.atomic
def seek(*, player: Player, game_key: str, tickets: int, now: datetime) -> Seeker:
    contests.lock(queue := queue_of(game_key))
    switches.check(games.get(game_key), Mode.DUEL, is_free=not tickets)
    if earlier := Seeker.objects.filter(player=player).first():
        return earlier
    opening.check_stake(tickets)
    leavers.check(player, games.get(game_key), now=now)
    if tickets:
        _check_not_missed(player, now)
        strangers.check_stake(player, games.get(game_key), tickets)
        engagements.engage(player, queue)
    else:
        check_room_for_a_game(is_free_room=True)
    contests.wake(queue, at=now)
    rated = ratings.of(player, game_key, is_free=not tickets)
    rating = rated.cautious_points if tickets else rated.points
    seeker = Seeker.objects.create(
        player=player, game_key=game_key, tickets=tickets, rating=rating, since=now
    )
    if tickets:
        seeker.stake = staking.stake(player=player, units=tickets * UNIT, key=f"seeker:{seeker.pk}", now=now)
        seeker.save()
    live.tell(player.pk)
    return seeker


def _check_not_missed(player: Player, now: datetime) -> None:
    missed = Room.objects.filter(
        is_quick=True,
        tickets__gt=0,
        status=Room.Status.LAPSED,
        ended_at__gt=now - PENALTY,
        seats__player=player,
        seats__is_ready=False,
    )
    if missed_at := missed.values_list("ended_at", flat=True).first():
        raise Refusal(
            _("You did not get ready for your last quick match. You can look for another in %s.")
            % timeuntil(missed_at + PENALTY + timedelta(seconds=59), now)
        )


@locks.atomic
def stop_seeking(*, player: Player, now: datetime) -> None:
    own = Seeker.objects.filter(player=player)
    if game_key := own.values_list("game_key", flat=True).first():
        contests.lock(queue_of(game_key))
        if seeker := own.filter(game_key=game_key).first():
            _give_up(seeker, now)


def queue_of(game_key: str) -> str:
    return contests.name("queue", game_key)


@locks.atomic
def step(game_key: str, now: datetime) -> datetime | None:
    contests.lock(queue_of(game_key))
    waiting = Seeker.objects.filter(game_key=game_key)
    is_on, is_paid = games.get(game_key).is_on, switches.is_paid(games.get(game_key), Mode.DUEL)
    for seeker in waiting.filter(player__is_active=False):
        _give_up(seeker, now)
    for seeker in waiting.filter(
        Q(since__lte=now - PATIENCE * is_on) | Q(since__lte=now - PATIENCE * is_paid, tickets__gt=0)
    ):
        notifications.notify(
            [seeker.player],
            Notification.Kind.REWARD,
            key=f"seeker:{seeker.stake_id or now.isoformat()}",
            text=partial(_news_of_no_match, seeker),
            page=reverse("duel"),
            now=now,
        )
        _give_up(seeker, now)
    queue = {seeker.player_id: seeker for seeker in waiting.select_related("stake", "player__bot")}
    blocks = Block.objects.filter(player__in=queue, blocked__in=queue).values_list("player", "blocked")
    limit = RoomSettings.get_solo().rating_reach

    def reach(seeker: Seeker) -> float:
        return limit if limit and seeker.tickets and ratings.is_rated(seeker.player) else inf

    seekers = [
        pairing.Seeker(pk, each.tickets, each.rating, (now - each.since).total_seconds(), reach(each))
        for pk, each in queue.items()
    ]
    for pair in pairing.pair_up(seekers, {frozenset(block) for block in blocks}):
        _seat([queue[pk] for pk in pair], now)
    return now + PAIR_EVERY if waiting.exists() else None


def _seat(pair: list[Seeker], now: datetime) -> None:
    room = terms(pair[0].game_key, pair[0].tickets)
    room.id = new_id()
    opening.create(room, now=now)
    for seeker in pair:
        _leave_queue(seeker)
        if stake := seeker.stake:
            engagements.engage(seeker.player, room.contest, cannot_wait=True)
        Seat.objects.create(
            room=room, player=seeker.player, address=stake.address if stake else "", stake=stake
        )
    starting.fill(room, now=now)


def _news_of_no_match(seeker: Seeker) -> str:
    back = _("Your whole stake came back.") if seeker.stake else _("Try a bot, or play a friend.")
    return " ".join([_("No opponent was found for your quick match."), back])


def _give_up(seeker: Seeker, now: datetime) -> None:
    if seeker.stake:
        staking.close_stake(seeker.stake, spent_units=0, into=books.FEES, now=now)
    _leave_queue(seeker)


def _leave_queue(seeker: Seeker) -> None:
    engagements.release(queue_of(seeker.game_key), player_ids=[seeker.player_id])
    live.tell(seeker.player_id)
    seeker.delete()
