"""Tickets into a game, and out of it as a refund, a pot or a reward.

Each function runs inside the `locks.atomic` that changes the game, and locks the owners that it needs.
"""

from datetime import datetime, timedelta

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from core import live, prepared
from core.refusals import Refusal
from players import limits
from players.models import Player
from wallet import admission
from wallet.amounts import UNIT, format_units
from wallet.ledger import books
from wallet.ledger.books import BACKING, Name, Posting
from wallet.models import Bridge, Kind, Reason, Reward, Stake, Wallet

LIMIT_SPAN = timedelta(hours=24)


def is_stopped() -> bool:
    """Return True while a halt, a paused Game contract or a breach found by the audit stops new stakes."""
    return Bridge.get_solo().stops_staking


def is_buying_stopped(*, now: datetime) -> bool:
    """Return True during a stop, and while purchases are not booked. The latter refuses no stake."""
    return Bridge.get_solo().stops_buying(now)


def was_buying_stopped(*, since: datetime, now: datetime) -> bool:
    bridge = Bridge.get_solo()
    return bridge.stops_buying(now) or (bridge.last_stopped_at is not None and bridge.last_stopped_at > since)


def take_wallet(player: Player, *others: Name) -> Wallet | None:
    """Lock the player, their address and the others' owners at once."""
    before = prepared.first(_wallets(player.pk))
    own = [Name(Kind.TICKETS, before.address)] if before else []
    books.take_owners(*own, *others, player_ids=[player.pk])
    # Another wallet may have been linked while this waited.
    return before if prepared.first(_wallets(player.pk)) == before else take_wallet(player, *others)


@prepared.objects()
def _wallets(player_id: int) -> QuerySet[Wallet]:
    return Wallet.objects.filter(player=player_id)


def stake(*, player: Player, units: int, key: str, is_committed: bool = False, now: datetime) -> Stake:
    """The only place where a player's tickets leave their balance, and so where every limit is enforced.

    `is_committed` is for a further fee in a contest that the player is in already. No stop refuses that.
    """
    wallet = take_wallet(player)
    if earlier := Stake.objects.filter(key=key).first():
        if (earlier.player_id, earlier.units) != (player.pk, units):
            raise books.LedgerError(f"{key} was staked before, as something else.")
        return earlier
    if units <= 0:
        raise Refusal(_("A stake is at least one ticket."))
    if wallet is None:
        raise Refusal(_("Connect a wallet first."), code="no_wallet")
    _check_limits(player, wallet.address, units, now)
    if is_stopped() and not is_committed:
        raise Refusal(
            _("Staking is stopped while staff look into a problem. Nothing was charged."), code="stopped"
        )
    if not is_committed:
        admission.check(player)
    tickets = Name(Kind.TICKETS, wallet.address)
    if (held := books.balance(tickets)) < units:
        # Lazy, since an event passes it on to a player who is away.
        raise Refusal(lazy(_shortage, str)(units, held), code="too_few_tickets")
    made = Stake.objects.create(key=key, player=player, address=wallet.address, units=units, created_at=now)
    books.post(Posting(f"{key}:stake", tickets, escrow_of(made), units, Reason.STAKED), now=now)
    live.tell(player.pk)
    return made


def close_stake(staked: Stake, *, spent_units: int, into: Name, now: datetime) -> None:
    """Empty the escrow: `spent_units` go into a pot or the fees, and the rest go back.

    Closing it again in the same way does nothing. In any other way it raises `LedgerError`.
    """
    escrow, tickets = escrow_of(staked), Name(Kind.TICKETS, staked.address)
    books.post(
        *spending(staked.key, escrow, into, spent_units),
        Posting(f"{staked.key}:return", escrow, tickets, staked.units - spent_units, Reason.RETURNED),
        now=now,
    )
    staked.spent_units = spent_units
    staked.save(update_fields=["spent_units"])
    if spent_units < staked.units:
        live.tell(staked.player_id)


def spending(
    key: str, payer: Name, into: Name, units: int, *, reason: Reason = Reason.SPENT
) -> list[Posting]:
    """The tickets stay under their payer's address until they are burnt; their worth moves on at once."""
    return [
        Posting(f"{key}:spend", payer, Name(Kind.SPENT, payer.address), units, reason),
        Posting(f"{key}:worth", BACKING, books.paid_by(payer, into), units, reason),
    ]


def award(reward: Reward, *, pot: Name, reason: Reason = Reason.WON, now: datetime) -> None:
    """Save the reward, and pay it out of the pot. A repeated one is passed over."""
    books.post(
        Posting(f"{reward.key}:won", pot, Name(Kind.REWARDS, reward.address), reward.units, reason), now=now
    )
    if not Reward.objects.filter(key=reward.key).exists():
        reward.unsettled_units = reward.units
        reward.save()


def escrow_of(staked: Stake) -> Name:
    return Name(Kind.ESCROW, staked.address, staked.key)


def played_units(now: datetime, **whose: object) -> int:
    """What a player or an address has played in the last 24 hours. Tickets that came back do not count."""
    stakes = Stake.objects.filter(created_at__gt=now - LIMIT_SPAN, **whose)
    return stakes.aggregate(units=Sum(Coalesce("spent_units", "units")))["units"] or 0


def _check_limits(player: Player, address: str, units: int, now: datetime) -> None:
    limits.check_adult(player)
    for subject, whose in ((limits.subject_of(player), {"player": player}), (address, {"address": address})):
        limit = limits.limit_of(subject)
        limit.check_not_excluded(now)
        if (most := limit.daily_tickets_at(now)) is None:
            continue
        if (left := most * UNIT - played_units(now, **whose)) < units:
            raise Refusal(
                _(
                    "That would pass your limit of %(most)d tickets in 24 hours. "
                    "You can play %(left)s more for now."
                )
                % {"most": most, "left": format_units(max(0, left))},
                code="daily_limit",
            )


def _shortage(needed: int, held: int) -> str:
    amounts = {"needed": format_units(needed), "held": format_units(held)}
    return _("You need %(needed)s and have %(held)s. Buy more tickets in your wallet.") % amounts
