"""Bots subscribe through the same service as players. Their rooms then ready and move them."""

from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from core import deadlines, locks
from core.refusals import Refusal
from engine import switches
from engine.bots import hiring
from engine.models import Strength
from players.models import Player
from tournaments import changes, subscribing
from tournaments.models import Event, Status

EVENT_BOTS = "event bots"  # the kind of the deadline


@locks.atomic
def ask_for_bots(*, event_id: UUID, player: Player, strength: str, now: datetime) -> None:
    """A creator who has not subscribed yet is left a place."""
    event = changes.lock(event_id)
    hiring.check(strength, is_free=event.is_free)
    switches.check(event.game_type, event.mode, is_free=event.is_free)
    is_subscribed = event.subscriptions.filter(player=player, is_disqualified=False).exists()
    if event.is_free and event.creator != player:  # Or any passer-by could take all its places.
        raise Refusal(_("Only its creator can fill a free event with bots."))
    if not (is_subscribed or event.creator == player):
        raise Refusal(_("Join first."))
    if not subscribing.is_open(event, now):
        raise Refusal(_("It has already started, so it is too late to join."))
    event.bots_wanted, event.bots_up_to = strength, event.places - (not is_subscribed)
    changes.save(event)
    deadlines.wake(EVENT_BOTS, event.pk, at=now)


def seat(event_id: str, now: datetime) -> datetime | None:
    wanting = Event.objects.filter(pk=event_id, status=Status.OPEN, starts_at__gt=now).exclude(bots_wanted="")
    if (event := wanting.first()) is None:
        return None
    try:
        switches.check(event.game_type, event.mode, is_free=event.is_free)
    except Refusal:
        wanting.update(bots_wanted="")
        return None
    count, strength = max(0, _room_for_bots(event)), Strength(event.bots_wanted)
    for bot in (
        hiring.borrow(count, strength, besides=event.subscriptions.values_list("player", flat=True), now=now)
        if event.is_free
        else hiring.hire(count, strength, event.most_units, now=now)
    ):
        with suppress(Refusal):  # It has started meanwhile.
            _seat(event.pk, bot, now)
    _stop_if_filled(event.pk)
    return now + deadlines.SOON


@locks.atomic
def _seat(event_id: UUID, bot: Player, now: datetime) -> None:
    event = changes.lock(event_id)
    locks.take_players(bot.pk)
    # While the chain was giving it tickets, another game may have taken the bot, or a person its place.
    if _room_for_bots(event) > 0 and (event.is_free or not bot.stakes.filter(spent_units=None).exists()):
        subscribing.subscribe(event_id=event_id, player=bot, now=now)


@locks.atomic
def _stop_if_filled(event_id: UUID) -> None:
    event = changes.lock(event_id)
    if _room_for_bots(event) <= 0:
        event.bots_wanted = ""
        changes.save(event)


def _room_for_bots(event: Event) -> int:
    return event.bots_up_to - event.subscriptions.filter(is_disqualified=False).count()
