"""A subscriber's tickets, from the advance to a match or back. The caller holds the event's lock."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import live
from core.refusals import Refusal
from players import notifications
from players.models import Notification
from tournaments import changes, formats
from tournaments.models import ADVANCE_MATCHES, Event, Fee, Slot, Status, Subscription
from wallet import admission
from wallet.ledger import staking


def fee_units(subscription: Subscription) -> int:
    event = subscription.event
    return event.discounted_units if subscription.is_up_front else event.fee_units


def add_fee(subscription: Subscription, *, now: datetime) -> Fee:
    """Also while new stakes are stopped: that refuses a subscription, but must not decide a match."""
    key, units = f"subscription:{subscription.pk}:{subscription.fees_staked}", fee_units(subscription)
    stake = staking.stake(player=subscription.player, units=units, key=key, is_committed=True, now=now)
    subscription.fees_staked += 1
    subscription.address = stake.address
    subscription.save(update_fields=["fees_staked", "address"])
    live.tell(subscription.player_id)
    return subscription.fees.create(stake=stake)


def pay_for(slot: Slot, *, now: datetime) -> bool:
    """Return True if the player may play. A match is free for someone who is short and cannot buy tickets."""
    if slot.subscription.event.is_free or Fee.objects.filter(slot=slot).exists():
        return True
    if slot.subscription.event.style.is_timed:  # The first match takes the one fee.
        slot.subscription.fees.filter(slot=None).update(slot=slot)
        return True
    try:
        fee = slot.subscription.fees.filter(slot=None).first() or add_fee(slot.subscription, now=now)
    except Refusal as refusal:
        nobody_can_buy = staking.is_buying_stopped(now=now) or admission.lacks_terms()
        return refusal.code == "too_few_tickets" and nobody_can_buy
    fee.slot = slot
    fee.save(update_fields=["slot"])
    return True


def in_escrow(event: Event) -> QuerySet[Fee]:
    return Fee.objects.filter(subscription__event=event, stake__spent_units=None).select_related("stake")


def give_back(fees: Iterable[Fee], event: Event, *, now: datetime) -> None:
    for fee in fees:
        staking.close_stake(fee.stake, spent_units=0, into=event.pot, now=now)
        live.tell(fee.stake.player_id)
        fee.delete()


def balance_due(event: Event, *, now: datetime) -> bool:
    """Top up or return some of the advances that a result has changed. Say whether there were any."""
    due = list(
        event.subscriptions.filter(is_unbalanced=True).select_related("player")[: changes.FEES_AT_ONCE]
    )
    if not due:
        return False
    field = event.subscriptions.filter(is_disqualified=False).count()
    later = event.tournaments.filter(status=Status.OPEN).count() * formats.most_matches(event.style, field)
    for subscription in [] if event.is_free else due:
        _balance(subscription, 0 if subscription.is_disqualified else subscription.matches_left + later, now)
    Subscription.objects.filter(pk__in=[each.pk for each in due]).update(is_unbalanced=False)
    return True


def _balance(subscription: Subscription, playable: int, now: datetime) -> None:
    wanted = playable if subscription.is_up_front else min(ADVANCE_MATCHES, playable)
    held = list(subscription.fees.filter(slot=None).select_related("stake").order_by("pk"))
    give_back(held[wanted:], subscription.event, now=now)
    if subscription.event.style.is_timed:
        return
    try:
        for __ in range(wanted - len(held)):
            add_fee(subscription, now=now)
    except Refusal as refusal:
        notifications.notify(
            [subscription.player],
            Notification.Kind.EVENT,
            key=f"subscription:{subscription.pk}:short:{subscription.fees_staked}",
            text=partial(_news_of_shortage, subscription.event, refusal),
            page=subscription.event.get_absolute_url(),
            now=now,
        )


def _news_of_shortage(event: Event, refusal: Refusal) -> str:
    text = _("%(event)s: you have too few tickets for your next match, so you may lose it. %(why)s")
    return text % {"event": event, "why": refusal}
