"""Bets in MW. They wait in their pool's holding in the ledger, and are paid from it with no fee."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.db.models import F, Q, Sum
from django.utils.translation import gettext as _

from core.refusals import Refusal
from players import limits, notifications
from players.models import Notification, Player
from pools.models import Bet, Coin, Pool
from wallet import linking, mw
from wallet.amounts import show_units
from wallet.ledger import books, staking
from wallet.models import Reason, Wallet


def balance_of(player: Player) -> int:
    wallet = Wallet.objects.filter(player=player).first()
    return mw.balance(wallet.address) if wallet else 0


def break_until(player: Player, *, now: datetime) -> datetime | None:
    return limits.strictest(linking.limit_subjects(player), now=now).excluded_until


def charge(pool: Pool, player: Player, units: int, *, key: str, now: datetime) -> str:
    """Return the address that paid. The caller holds the room's lock."""
    if (wallet := staking.take_wallet(player, mw.held(pool.label))) is None:
        raise Refusal(_("Connect a wallet first."), code="no_wallet")
    if break_until(player, now=now):
        raise Refusal(_("You cannot bet during your break. Nothing was charged."), code="excluded")
    mw.charge(key, wallet.address, mw.held(pool.label), units, Reason.MW_BET, now=now)
    return wallet.address


def settle(pool: Pool, bets: Sequence[Bet], *, now: datetime) -> None:
    """Pay each bet's address, whoever has it linked by now. The caller holds the decided pool's lock."""
    holding = mw.held(pool.label)
    books.take_owners(holding, *(mw.purse(bet.address) for bet in bets))
    for bet in bets:
        if not bet.is_lost:
            units = bet.units + bet.gain_units
            mw.move(f"{bet.key}:paid", holding, mw.purse(bet.address), units, Reason.MW_POOL, now=now)
        notifications.notify(
            [bet.player],
            Notification.Kind.REWARD,
            key=pool.label,
            text=partial(_headline, pool, bet),
            page=pool.get_absolute_url(),
            now=now,
        )
    Bet.objects.filter(pk__in=[bet.pk for bet in bets]).update(is_mw_settled=True)


def held_units() -> dict[str, int]:
    """What each unpaid MW pool should hold, by its label in the ledger. Other pools should hold nothing."""
    is_lost = Q(pool__outcome=Pool.Outcome.PAID) & ~Q(seat=F("pool__winner"))
    paid = Sum(F("units") + F("gain_units"), filter=Q(is_mw_settled=True) & ~is_lost, default=0)
    unpaid = Bet.objects.filter(pool__coin=Coin.MW, pool__paid_at=None)
    sums = unpaid.order_by().values_list("pool").annotate(held=Sum("units") - paid)
    return {Pool(pk=pool_id).label: int(units) for pool_id, units in sums}


def _headline(pool: Pool, bet: Bet) -> str:
    return f"{pool}: {_news(pool, bet)}"


def _news(pool: Pool, bet: Bet) -> str:
    amounts = {"bet": show_units(bet.units), "gain": show_units(bet.gain_units)}
    if bet.is_lost:
        return _("The player you backed did not win, so you lost %(bet)s MW.") % amounts
    if pool.outcome == Pool.Outcome.PAID:
        return _("The player you backed won. You have your %(bet)s MW back, and %(gain)s MW more.") % amounts
    return f"{pool.get_outcome_display()} {_('You have your %(bet)s MW back.') % amounts}"
