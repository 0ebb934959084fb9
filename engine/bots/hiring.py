"""Finding bots that are free, and giving them tickets. Waits for the chain, so never inside a transaction."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine.models import Bot, Strength
from players.models import Player
from wallet.amounts import UNIT
from wallet.binding import site_deployment
from wallet.bridge import indexer
from wallet.models import Reward, Stake
from wallet.practice import wallets
from wallet.purse import purse_of

SPARE_UNITS = 50 * UNIT
# A few at a time, so that a large room fills before the player's eyes and holds up no other.
MAX_AT_ONCE = 8


def check(strength: str, *, is_free: bool = False) -> None:
    if settings.CHAIN_URL and not is_free:
        raise Refusal(_("Bots play for tickets only on the practice chain."))
    if settings.PRODUCTION and not is_free:  # Their tickets come from nowhere, so they could be farmed.
        raise Refusal(_("On this site, bots play only free games."))
    if strength not in Strength.values:
        raise Refusal(_("Choose easy, medium or hard bots."))


def hire(count: int, strength: Strength, units: int, *, now: datetime) -> list[Player]:
    """Up to `count` bots with nothing at stake, each with at least this many tickets."""
    check(strength)
    count = min(count, MAX_AT_ONCE)
    busy = Stake.objects.filter(spent_units=None).values("player")
    free = Player.objects.filter(bot__strength=strength, engagement=None, is_active=True).exclude(pk__in=busy)
    bots = list(free.order_by("pk")[:count])
    bots += [create(strength, now=now) for __ in range(count - len(bots))]
    provide(bots, units, now=now)
    return bots


def borrow(count: int, strength: Strength, *, besides: Iterable[int], now: datetime) -> list[Player]:
    """For free games, of which a bot can play any number at once. It needs no wallet."""
    others = Player.objects.filter(bot__strength=strength, is_active=True).exclude(pk__in=besides)
    bots = list(others.order_by("pk")[: min(count, MAX_AT_ONCE)])
    return bots + [create(strength, now=now) for __ in range(min(count, MAX_AT_ONCE) - len(bots))]


@locks.atomic
def create(strength: Strength, *, now: datetime) -> Player:
    locks.take(locks.Level.OWNER, "bots")  # So that two processes never choose one number.
    number = Bot.objects.filter(strength=strength).count() + 1
    player = Player(username=f"{strength.capitalize()} bot {number}", adult_since=now, date_joined=now)
    player.set_unusable_password()
    player.save()
    Bot.objects.create(player=player, strength=strength)
    return player


def provide(players: Sequence[Player], units: int, *, now: datetime, spare_units: int = SPARE_UNITS) -> None:
    deployment = site_deployment()
    for player in players:
        purse = purse_of(player)
        if purse.wallet is None:
            wallets.open_wallet(deployment, player, now=now, play_coin=False)
        if purse.tickets_units < units:
            wallets.buy_tickets(deployment, player, units + spare_units)
    indexer.catch_up(deployment, now=now)


def claim_winnings() -> None:
    """For those bots whose latest rewards are settled, so that fees reach the Treasury and the Fund."""
    latest = Reward.objects.filter(player__bot__isnull=False, unsettled_units=0).order_by("-due_at")
    for bot in {reward.player for reward in latest.select_related("player")[:3]}:
        wallets.claim(site_deployment(), bot)


def context(request: HttpRequest) -> dict[str, bool]:
    return {"bots_may_stake": not (settings.CHAIN_URL or settings.PRODUCTION)}
