"""What the site does for the collection by itself."""

from contextlib import suppress
from datetime import datetime, time

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.utils.translation import pgettext
from web3.contract.contract import ContractFunction

from core.words import say
from race.collection import owning, vouchers
from race.models import Setup, Voucher, Wizard
from tournaments.models import DailyHeats
from wallet.binding import site_deployment
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.extensions import installing
from wallet.practice import wallets

ANNOUNCE_EVERY_S = 3600
ANNOUNCED_AT_ONCE = 200
HEATS_AT, HEATS_PLACES = time(20), 729


def return_vouchers(now: datetime) -> None:
    late = Voucher.objects.filter(status=Voucher.Status.OPEN, deadline__lt=now)
    if not late.exists():
        return
    vouchers.return_unused(now=now)
    if late.exists() and not settings.CHAIN_URL:
        with suppress(ChainError):
            wallets.mine_a_block(site_deployment())


def announce_levels(deployment: Deployment, now: datetime) -> ContractFunction | None:
    """A source of `wallet.bridge.errands`: ERC-4906's event for wizards that are new or have a new level."""
    changed = Wizard.objects.filter(is_unannounced=True).exclude(token_id=None).order_by("token_id")
    token_ids = list(changed.values_list("token_id", flat=True)[:ANNOUNCED_AT_ONCE])
    installed = installing.find(deployment, owning.EXTENSION) if token_ids else None
    if installed and cache.add("announced-levels", True, ANNOUNCE_EVERY_S):
        return installed["wizards"].functions.refresh(token_ids)
    return None


@transaction.atomic
def set_up_daily_heats() -> None:
    if Setup.objects.get_or_create(id=1)[1]:
        # Stored in English, and translated where it is shown.
        title = say(lambda: pgettext("event title", "The daily broom race"), "en")
        DailyHeats.objects.create(game_key="race", title=title, tickets=0, at=HEATS_AT, places=HEATS_PLACES)
