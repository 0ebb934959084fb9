"""Paying out a banned player, who can neither play their tickets nor log in to claim.

A ban is `is_active=False`, however it was set. The chore also finds tickets that arrive after it.
"""

import hashlib
from datetime import datetime, timedelta
from uuid import uuid4

from django.core.cache import cache
from django.core.mail import send_mail
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _
from web3.contract.contract import ContractFunction

from core import brand, locks
from players.emails import confirmed_address
from players.models import Player
from wallet import mw
from wallet.amounts import UNIT, format_units
from wallet.bridge import claims
from wallet.chain.deployment import Deployment
from wallet.fees import after_fee
from wallet.ledger import books, staking
from wallet.ledger.books import Name
from wallet.models import Account, Binding, Bridge, Kind, Reason, Reward, Wallet

POT = Name(Kind.POT, label="refunds")
KEY_PREFIX = "refund:"
# The operator pays the gas, so fractions of a ticket are gathered.
FRACTIONS_EVERY = timedelta(days=1)
MAX_CLAIMS = 100
RETRY_S = 24 * 3600


def pay_out_banned(*, now: datetime) -> None:
    tickets = Account.objects.filter(kind=Kind.TICKETS, address=OuterRef("wallet__address"), balance__gt=0)
    for player in _banned().filter(Exists(tickets)):
        if (units := refund_tickets(player, now=now)) and (address := confirmed_address(player.pk)):
            with translation.override(player.language):
                subject = brand.subject(_("Your tickets are paid back"))
                cause = _("Your account is banned, so it cannot play its tickets.")
                send_mail(
                    subject, f"{cause}\n\n{explain(player, units)}", None, [address], fail_silently=True
                )
    unclaimed = Reward.objects.filter(player__in=_banned(), claim=None, held=False)
    for reward_id in unclaimed.values_list("pk", flat=True)[:MAX_CLAIMS]:
        claims.order(reward_id, now=now)


@locks.atomic
def refund_tickets(player: Player, *, now: datetime) -> int:
    """Turn a banned player's free tickets into a reward that the operator claims. Return their amount."""
    books.take_bridge()
    staking.take_wallet(player, POT)
    wallet = Wallet.objects.filter(player=player, player__is_active=False).first()
    # During a halt or a breach the ledger may show tickets that the chain does not have.
    if wallet is None or (bridge := Bridge.get_solo()).stops_settling or bridge.wound_down:
        return 0
    tickets, rewards = Name(Kind.TICKETS, wallet.address), Reward.objects.filter(address=wallet.address)
    units, recent = books.balance(tickets), rewards.filter(due_at__gt=now - FRACTIONS_EVERY)
    if not units or (units < UNIT and recent.filter(key__startswith=KEY_PREFIX).exists()):
        return 0
    key = f"{KEY_PREFIX}{uuid4()}"
    reward = reward_for(player, wallet.address, units, key=key, now=now)
    books.post(*staking.spending(key, tickets, POT, units, reason=Reason.REFUNDED), now=now)
    staking.award(reward, pot=POT, reason=Reason.REFUNDED, now=now)
    claims.order(reward.pk, now=now)
    return units


def reward_for(player: Player, address: str, units: int, *, key: str, now: datetime) -> Reward:
    """Unsaved. A refund is no win, so the badge keeps its figures."""
    rewards = Reward.objects.filter(address=address, held=False)
    last_win = rewards.order_by("pk").last() or Reward(wins=0, best_score=0)
    return Reward(
        key=key,
        player=player,
        address=address,
        units=units,
        due_at=now,
        record_hash=hashlib.sha256(key.encode()).hexdigest(),
        wins=last_win.wins,
        best_score=last_win.best_score,
    )


def refund_call(deployment: Deployment, now: datetime) -> ContractFunction | None:
    """A source of `wallet.bridge.errands`. After a wind-down the Game itself pays tickets back."""
    if not Bridge.get_solo().wound_down:
        return None
    for address in Wallet.objects.filter(player__in=_banned()).values_list("address", flat=True):
        is_due = cache.add(f"refund:{address}", True, RETRY_S)
        if is_due and deployment.chain.read(deployment.ticket.functions.balanceOf(address)):
            return deployment.game.functions.refund(address)
    return None


def explain(player: Player, refunded_units: int) -> str:
    """The part of a mail that tells a banned player what becomes of their money."""
    wallet, binding = Wallet.objects.filter(player=player).first(), Binding.objects.first()
    if wallet is None:
        return ""
    lines = [
        _(
            "The site claims your rewards for you, and sends the tokens to your wallet %s. "
            "You need not log in or do anything. Tickets that are still in a game, or that reach "
            "this wallet later, become a reward too, and are paid in the same way."
        )
        % wallet.address
    ]
    if refunded_units:
        lines.insert(
            0,
            _("Your %(tickets)s tickets are now a reward that pays %(tokens)s tokens after the 8.2%% fee.")
            % {"tickets": format_units(refunded_units), "tokens": format_units(after_fee(refunded_units))},
        )
    if mw.balance(wallet.address):
        lines.append(
            _("What is in your wallet stays yours. MW and items on the site are frozen while the ban lasts.")
        )
    if binding:
        lines.append(
            _(
                "Your tokens stay yours. To turn them into the reserve coin, call “redeem” on the token "
                "contract %(token)s from your wallet, for instance through a block explorer. "
                "Anyone can also call “claim” for your wallet on the Game contract %(game)s."
            )
            % binding.addresses
        )
    return "\n\n".join(lines)


def _banned() -> QuerySet[Player]:
    return Player.objects.filter(is_active=False, closed_at=None)
