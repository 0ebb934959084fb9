"""The faucet of a public site with play money. It only keeps a player from running dry.

Accounts cost nothing, and one can always lose its money to another. So the gifts belong to a network, and
many accounts there get no more than one would.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Sum
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext as _
from eth_utils.address import to_checksum_address

from core import locks, rates
from core.refusals import Refusal
from players.emails import confirmed_address
from players.models import Player
from wallet.amounts import UNIT
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.models import Account, Allowance, Batch, FaucetSettings, Kind
from wallet.practice import wallets

UNITS = 50 * UNIT
DRY_BELOW_UNITS = 5 * UNIT
EVERY = timedelta(days=1)
NETWORK_SPAN = timedelta(days=30)


def give(deployment: Deployment, player: Player, *, network: str, now: datetime) -> None:
    """To the player's practice wallet. Raises Refusal or ChainError."""
    address = to_checksum_address(wallets.key_of(player).address)
    if _worth_units(deployment, address) >= DRY_BELOW_UNITS:
        raise Refusal(_("You get more play money once you have under %d in all.") % (DRY_BELOW_UNITS // UNIT))
    allowance = _note(player, rates.disguised(network), now)
    try:
        wallets.give_tokens(deployment, address, UNITS)
    except ChainError:
        with suppress(ChainError):
            if _worth_units(deployment, address) >= UNITS:  # Only the node's answer was lost.
                return
        allowance.delete()
        raise


def forget_networks(now: datetime) -> None:
    Allowance.objects.filter(given_at__lte=now - NETWORK_SPAN).exclude(network="").update(network="")


@locks.atomic
def _note(player: Player, network: str, now: datetime) -> Allowance:
    locks.take(locks.Level.OWNER, "allowances")
    if not (most := FaucetSettings.get_solo().gifts_for_a_network):
        raise Refusal(_("This site gives no play money just now. Free games are always open."))
    shared = Allowance.objects.filter(network=network, given_at__gt=now - NETWORK_SPAN)
    for given_at in shared.order_by("-given_at").values_list("given_at", flat=True)[most - 1 : most]:
        text = _("Your network has had its play money. Try again after %s. Free games are always open.")
        raise Refusal(text % date_format(localdate(given_at + NETWORK_SPAN)))
    own = Allowance.objects.filter(player=player)
    if own.filter(given_at__gt=now - EVERY).exists():
        raise Refusal(_("You can get play money once a day."))
    if own.exists() and not confirmed_address(player.pk):
        raise Refusal(_("Confirm your email address to get more play money."))
    return Allowance.objects.create(player=player, network=network, given_at=now)


def _worth_units(deployment: Deployment, address: str) -> int:
    """In every form, so that none of it can be put aside meanwhile. Shares count at their first price."""
    coins = (deployment.reserve, deployment.token, deployment.ticket)
    held: int = sum(deployment.chain.read(coin.functions.balanceOf(address)) for coin in coins)
    held += deployment.chain.read(deployment.game.functions.winnings(address))[0]
    treasury = deployment.treasury.functions
    held += deployment.chain.read(treasury.balanceOf(address)) * deployment.chain.read(treasury.base())
    held += deployment.chain.read(treasury.dividendsOf(address))
    booked = dict(Account.objects.filter(address=address).values_list("kind").annotate(Sum("balance")))
    delayed = Batch.objects.filter(status=Batch.Status.SETTLED).values_list("rewards", flat=True)
    held += sum(units for rewards in delayed for winner, units, *__ in rewards if winner == address)
    return int(held + booked.get(Kind.REWARDS, 0) - booked.get(Kind.SPENT, 0))
