"""Entering an event, and leaving it before it starts."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from players.models import Player
from tournaments import advances, announcing, changes
from tournaments.models import Event, Status, Subscription
from wallet.ledger import staking


@locks.atomic
def subscribe(*, event_id: UUID, player: Player, up_front: bool = False, now: datetime) -> Subscription:
    event = changes.lock(event_id)
    if earlier := event.subscriptions.filter(player=player).first():
        if earlier.is_disqualified:
            raise Refusal(_("Staff have disqualified you from this event."))
        raise Refusal(_("You have joined already. Nothing more was charged."), code="subscribed")
    if event.status == Status.CANCELLED:
        raise Refusal(_("This event was cancelled."))
    if not is_open(event, now):
        raise Refusal(_("It has already started, so it is too late to join."))
    if event.subscriptions.filter(is_disqualified=False).count() >= event.places:
        raise Refusal(_("All %d places are taken.") % event.places)
    if up_front and not event.is_tour:
        raise Refusal(_("Only a tour can be paid for up front."))
    units = event.up_front_units if up_front else event.advance_units
    if units:
        _check_purse(player, units, now)
    subscription = event.subscriptions.create(player=player, is_up_front=up_front)
    for __ in range(units and units // advances.fee_units(subscription)):
        advances.add_fee(subscription, now=now)
    if first := event.tournaments.filter(is_announced=True).first():
        announcing.coming(first, [player], now=now)
    changes.save(event)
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


def is_open(event: Event, now: datetime) -> bool:
    return event.status == Status.OPEN and now < event.starts_at


def _check_purse(player: Player, units: int, now: datetime) -> None:
    """Stake the whole and take it back, so that a refusal names the whole and not one match's part."""
    with transaction.atomic():
        staking.stake(player=player, units=units, key=f"subscription:trial:{player.pk}", now=now)
        transaction.set_rollback(True)
