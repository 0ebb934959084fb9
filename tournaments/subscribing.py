"""Entering an event, leaving it before it starts, and pausing in it."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine import ratings, switches
from players.models import Player
from rooms import strangers
from tournaments import advances, announcing, changes, reading
from tournaments.models import Event, Status, Subscription
from wallet.ledger import staking


@locks.atomic
def subscribe(
    *,
    event_id: UUID,
    player: Player,
    up_front: bool = False,
    entry_key: str = "",
    revision: int | None = None,
    now: datetime,
) -> Subscription:
    """`revision` is that of the terms which the player saw."""
    event = changes.lock(event_id)
    if earlier := event.subscriptions.filter(player=player).first():
        if earlier.is_disqualified:
            raise Refusal(_("Staff have disqualified you from this event."))
        raise Refusal(_("You have joined already. Nothing more was charged."), code="subscribed")
    if event.status == Status.CANCELLED:
        raise Refusal(_("This event was cancelled."))
    if not may_be_joined(event, now):
        raise Refusal(_("It has already started, so it is too late to join."))
    changes.check_revision(event, revision)
    switches.check(event.game_type, event.mode, is_free=event.is_free)
    if not hasattr(player, "bot"):
        _check_entry(event, player, entry_key)
    if is_full(event):
        raise Refusal(_("All %d places are taken.") % event.places)
    if up_front and not event.is_tour:
        raise Refusal(_("Only a tour can be paid for up front."))
    units = event.up_front_units if up_front else event.advance_units
    if units:
        _check_purse(player, units, now)
    _make_room(event)
    subscription = event.subscriptions.create(player=player, is_up_front=up_front)
    for __ in range(units and units // advances.fee_units(subscription)):
        advances.add_fee(subscription, now=now)
    if event.status == Status.RUNNING:
        _seed_late(subscription)
    elif first := event.tournaments.filter(is_announced=True).first():
        announcing.coming(first, [player], now=now)
    changes.save(event, due_at=now if event.status == Status.RUNNING else None)
    return subscription


@locks.atomic
def withdraw(*, event_id: UUID, player: Player, now: datetime) -> None:
    event = changes.lock(event_id)
    subscription = event.subscriptions.filter(player=player, is_disqualified=False).first()
    if subscription is None or event.status == Status.CANCELLED:
        return
    if not is_open(event, now):
        raise Refusal(_("It has already started, so it is too late to withdraw."))
    advances.give_back(subscription.fees.select_related("stake"), event, now=now)
    subscription.delete()
    changes.save(event)


@locks.atomic
def set_paused(*, event_id: UUID, player: Player, is_paused: bool, now: datetime) -> None:
    """It holds from the next draw on. A match that is already drawn still counts."""
    event = changes.lock(event_id)
    if event.status != Status.RUNNING or not event.style.has_table:
        raise Refusal(_("You can pause only while an arena or a Swiss is being played."))
    if not event.subscriptions.filter(player=player, is_disqualified=False).update(is_paused=is_paused):
        raise Refusal(_("Join first."))
    live.tell(player.pk)
    changes.save(event, due_at=now)


def is_full(event: Event) -> bool:
    """In a free event bots keep nobody out, or its creator could have an added prize to themselves."""
    everyone, bots = reading.places_taken(event.pk)
    if event.status == Status.RUNNING and everyone >= event.style.fields[-1]:
        return True
    return everyone - bots * event.is_free >= event.places


def may_be_joined(event: Event, now: datetime) -> bool:
    if event.is_decided or not event.style.has_table:
        return is_open(event, now)
    tournament = event.tournaments.get()
    if tournament.pairs_until and now >= tournament.pairs_until:
        return False
    return event.style.takes_late(len(tournament.seeding), tournament.draws.count())


def is_open(event: Event, now: datetime) -> bool:
    return event.status == Status.OPEN and now < event.starts_at


def _check_entry(event: Event, player: Player, entry_key: str) -> None:
    if event.is_private and player != event.creator and not constant_time_compare(entry_key, event.entry_key):
        raise Refusal(_("This event is private. Ask its creator for the link."))
    if event.tickets and not event.is_private:
        strangers.check_stake(player, event.game_type, event.tickets)
    if not event.has_rating_range:
        return
    if player.is_guest:
        raise Refusal(_("This event is for a range of ratings, and a guest has none. Log in first."))
    points = ratings.of(player, event.game_key, is_free=event.is_free).points
    if event.min_rating is not None and points < event.min_rating:
        text = _("Your rating is %(own)d, and this event needs at least %(limit)d. Nothing was charged.")
        raise Refusal(text % {"own": points, "limit": event.min_rating})
    if event.max_rating is not None and points > event.max_rating:
        text = _("Your rating is %(own)d, and this event allows at most %(limit)d. Nothing was charged.")
        raise Refusal(text % {"own": points, "limit": event.max_rating})


def _make_room(event: Event) -> None:
    """Before the start, the last bot gives up its place. Later the field grows instead."""
    entered = event.subscriptions.filter(is_disqualified=False)
    if event.status == Status.OPEN and entered.count() >= event.places:
        entered.filter(player__bot__isnull=False).latest("pk").delete()


def _seed_late(subscription: Subscription) -> None:
    style, tournament = subscription.event.style, subscription.event.tournaments.get()
    tournament.seeding.append(subscription.pk)
    tournament.save(update_fields=["seeding"])
    ahead = 1 if style.is_timed else style.rounds(len(tournament.seeding)) - tournament.draws.count()
    subscription.matches_left, subscription.is_unbalanced = ahead, True
    subscription.save(update_fields=["matches_left", "is_unbalanced"])


def _check_purse(player: Player, units: int, now: datetime) -> None:
    """Stake the whole and take it back, so that a refusal names the whole and not one match's part."""
    with transaction.atomic():
        staking.stake(player=player, units=units, key=f"subscription:trial:{player.pk}", now=now)
        transaction.set_rollback(True)
