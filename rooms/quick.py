"""The queue for a quick 1 vs 1."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from core import live
from core.refusals import Refusal
from game import ratings
from game.entropy import new_id
from game.models import Mode
from game.stakes import engagements
from players import notifications
from players.models import Notification, Player
from rooms import opening, pairing, starting
from rooms.models import Block, Room, Seat, Seeker
from wallet.amounts import UNIT
from wallet.ledger import books, staking

DURATION_S = 180
WAIT_S = 60
PENALTY = timedelta(minutes=5)
# So that a closed tab is not paired, and fined, much later.
PATIENCE = timedelta(minutes=3)


def terms(tickets: int) -> Room:
    return opening.complete(
        Room(mode=Mode.DUEL, tickets=tickets, duration_s=DURATION_S, wait_s=WAIT_S, is_quick=True)
    )


@transaction.atomic
def seek(*, player: Player, tickets: int, now: datetime) -> Seeker:
    books.lock()
    if earlier := Seeker.objects.filter(player=player).first():
        return earlier
    opening.check_stake(tickets)
    missed = Room.objects.filter(
        is_quick=True,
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
    engagements.engage(player, reverse("quick"))
    seeker = Seeker.objects.create(
        player=player, tickets=tickets, rating=ratings.points_of(player), since=now
    )
    seeker.stake = staking.stake(player=player, units=tickets * UNIT, key=f"seeker:{seeker.pk}", now=now)
    seeker.save()
    return seeker


@transaction.atomic
def stop_seeking(*, player: Player, now: datetime) -> None:
    books.lock()
    if seeker := Seeker.objects.filter(player=player).first():
        _give_up(seeker, now)


def pair_due(*, now: datetime) -> None:
    if Seeker.objects.exists():
        _pair(now)


@transaction.atomic
def _pair(now: datetime) -> None:
    books.lock()
    for seeker in Seeker.objects.filter(player__is_active=False):
        _give_up(seeker, now)
    for seeker in Seeker.objects.filter(since__lte=now - PATIENCE):
        notifications.notify(
            [seeker.player],
            Notification.Kind.REWARD,
            key=f"seeker:{seeker.stake_id}",
            text=_("No opponent was found for your quick match. Your whole stake came back."),
            page=reverse("duel"),
            now=now,
        )
        _give_up(seeker, now)
    queue = {seeker.player_id: seeker for seeker in Seeker.objects.select_related("stake", "player")}
    blocks = Block.objects.filter(player__in=queue, blocked__in=queue).values_list("player", "blocked")
    seekers = [
        pairing.Seeker(pk, each.tickets, each.rating, (now - each.since).total_seconds())
        for pk, each in queue.items()
    ]
    for pair in pairing.pair_up(seekers, {frozenset(block) for block in blocks}):
        _seat([queue[pk] for pk in pair], now)


def _seat(pair: list[Seeker], now: datetime) -> None:
    room = terms(pair[0].tickets)
    room.id = new_id()
    opening.create(room, now=now)
    for seeker in pair:
        assert seeker.stake is not None
        _leave_queue(seeker)
        engagements.engage(seeker.player, room.get_absolute_url(), cannot_wait=True)
        Seat.objects.create(room=room, player=seeker.player, address=seeker.stake.address, stake=seeker.stake)
    starting.fill(room, now=now)


def _give_up(seeker: Seeker, now: datetime) -> None:
    assert seeker.stake is not None
    staking.close_stake(seeker.stake, spent_units=0, into=books.FEES, now=now)
    _leave_queue(seeker)


def _leave_queue(seeker: Seeker) -> None:
    engagements.release(reverse("quick"), player_ids=[seeker.player_id])
    live.tell(seeker.player_id)
    seeker.delete()
