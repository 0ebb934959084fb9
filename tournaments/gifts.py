"""Prizes that anyone adds to an event from their own tickets."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal, UsedForm
from engine import switches
from engine.models import Payout
from players.models import Player
from tournaments import changes
from tournaments.models import Event, Gift
from wallet import refunds
from wallet.amounts import UNIT
from wallet.ledger import staking
from wallet.models import Reward
from wallet.signals import wake_settling

MAX_TICKETS = 10_000


@locks.atomic
def add(
    *, event_id: UUID, player: Player, tickets: int, once: UUID, revision: int | None = None, now: datetime
) -> Gift:
    event, key = changes.lock(event_id), f"gift:{player.pk}:{once}"
    locks.take_players(player.pk)
    if earlier := Gift.objects.filter(stake__key=key).first():
        if (earlier.event_id, earlier.stake.units) != (event.pk, tickets * UNIT):
            raise UsedForm
        return earlier
    if event.is_decided:
        raise Refusal(_("%s is already over.") % event)
    changes.check_revision(event, revision)
    switches.check(event.game_type, event.mode)
    if not 1 <= tickets <= MAX_TICKETS:
        raise Refusal(_("Add 1 to %d tickets.") % MAX_TICKETS)
    gift = event.gifts.create(stake=staking.stake(player=player, units=tickets * UNIT, key=key, now=now))
    changes.save(event)
    return gift


def in_escrow(event: Event) -> QuerySet[Gift]:
    return event.gifts.filter(stake__spent_units=None).select_related("stake")


def give_back_some(event: Event, *, now: datetime) -> bool:
    """Return False if none was left. The caller holds the event's lock."""
    returned = list(in_escrow(event)[: changes.FEES_AT_ONCE])
    for gift in returned:
        staking.close_stake(gift.stake, spent_units=0, into=event.pot, now=now)
    return bool(returned)


def pay_back(payout: Payout, units: int, *, now: datetime) -> int:
    """Every winner was voided after the tickets were spent, so they come back as rewards. Return the sum."""
    left = units
    for stake in payout.stakes.filter(pk__in=Gift.objects.values("stake")).order_by("pk"):
        if stake.units <= left and not Reward.objects.filter(key=(key := f"{stake.key}:back")).exists():
            reward = refunds.reward_for(stake.player, stake.address, stake.units, key=key, now=now)
            staking.award(reward, pot=payout.pot, now=now)
            left -= stake.units
    wake_settling(now=now)
    return units - left
