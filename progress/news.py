"""Notifications that no game sends: a reward that can be claimed, and what staff announce."""

from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy

from engine.models import Mode, Prize
from players import notifications
from players.models import Notification, Player
from progress.models import Announcement, AwaitedPrize
from wallet import fees
from wallet.amounts import show_units
from wallet.models import Batch, Reward

MAX_AT_ONCE = 250


def settled_prizes() -> QuerySet[AwaitedPrize]:
    # Not a join, which SQLite would begin by reading every reward.
    return AwaitedPrize.objects.filter(
        Exists(Reward.objects.filter(prize=OuterRef("prize"), unsettled_units=0))
    )


def tell_of_rewards(*, now: datetime) -> None:
    # Listed before the batches are read, so that one settled in between is not taken for released.
    ready = [
        each
        for each in settled_prizes().select_related("prize__player")
        if each.prize.status != Prize.Status.HELD
    ]
    if not ready:
        return
    waiting = Batch.objects.filter(status=Batch.Status.SETTLED).values_list("reward_ids", flat=True)
    delayed = {pk for reward_ids in waiting for pk in reward_ids}
    for each in ready:
        if each.prize.reward_id not in delayed:
            with transaction.atomic():
                if each.prize.status == Prize.Status.WON and each.prize.player.is_active:
                    _tell(each.prize, now)
                each.delete()


def _tell(prize: Prize, now: datetime) -> None:
    text = (
        gettext_lazy("Your %(mode)s reward of %(amount)s tokens is being paid to your wallet.")
        if prize.mode == Mode.DAILY
        else gettext_lazy("Your %(mode)s reward is ready: claim %(amount)s tokens.")
    )
    notifications.notify(
        [prize.player],
        Notification.Kind.REWARD,
        key=f"claimable:{prize.pk}",
        text=lambda: (
            text % {"mode": prize.get_mode_display(), "amount": show_units(fees.after_fee(prize.units))}
        ),
        page=reverse("wallet"),
        now=now,
    )


def announce_due(*, now: datetime) -> bool:
    """To a few hundred players at a time, so that a large site is not held up. True if any was due."""
    due = Announcement.objects.filter(is_sent=False, send_at__lte=now).order_by("send_at")
    if not due.exists():
        return False
    with transaction.atomic():
        if (announcement := due.select_for_update().first()) is None:
            return False
        left = Player.objects.filter(pk__gt=announcement.sent_through, is_active=True, bot=None, guest=None)
        players = list(left.order_by("pk")[:MAX_AT_ONCE])
        notifications.notify(
            players,
            Notification.Kind.ANNOUNCEMENT,
            key=f"announcement:{announcement.pk}",
            text=lambda: announcement.text,
            page=announcement.page,
            now=now,
        )
        announcement.sent_through = players[-1].pk if players else announcement.sent_through
        announcement.is_sent = len(players) < MAX_AT_ONCE
        announcement.save(update_fields=["sent_through", "is_sent"])
    return True
