"""The one way in which any contest pays. The callers hold the contest's lock."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from core import live
from engine import contests, shares
from engine.fairplay import flagging
from engine.fairplay.models import Hold
from engine.models import Entrant, Mode, Payout, Prize
from engine.stakes import prizes
from players import notifications
from players.models import Notification
from wallet.amounts import show_units
from wallet.fees import after_fee
from wallet.ledger import books, staking
from wallet.ledger.books import Posting
from wallet.models import Kind, Reason, Stake

# A pot that nobody is left to take goes to the next High Score winner, so the house gains nothing by voiding.
HIGH_SCORE_POT = books.Name(Kind.POT, label="highscore")
# In one transaction, so that a large contest does not hold its players' locks for long.
STAKES_AT_ONCE = 32


def begin(
    payout: Payout,
    ranking: Sequence[Entrant],
    *,
    stakes: Iterable[Stake] = (),
    holds: Sequence[flagging.Suspicion] = (),
    now: datetime,
) -> Payout:
    """Save the unsaved payout and its ranking, and pay it unless `holds` hold the whole contest.

    `stakes` are the part of the pot that is still in escrow. If there are many, call `proceed` until done.
    """
    payout.status = Payout.Status.HELD if holds else Payout.Status.DUE
    payout.save()
    payout.stakes.set(stakes)
    for entrant in ranking:
        entrant.payout = payout
    Entrant.objects.bulk_create(ranking)
    for suspicion in holds:
        flagging.open_hold(payout, suspicion, now=now)
    if holds:
        text = gettext_lazy("%s: the payout waits for a fair play check of one of the players.")
        _tell_all(payout, "held", text, now, skip=[each.player.pk for each in holds])
    proceed(payout, now=now)
    return payout


def proceed(payout: Payout, *, now: datetime) -> None:
    """Move some stakes of a due payout out of escrow. After the last, share the pot out."""
    if payout.status != Payout.Status.DUE:
        return
    in_escrow = payout.stakes.filter(spent_units=None).order_by("pk")
    for stake in in_escrow[:STAKES_AT_ONCE]:
        staking.close_stake(
            stake, spent_units=0 if payout.is_cancelled else stake.units, into=payout.pot, now=now
        )
        live.tell(stake.player_id)
    if in_escrow.exists():
        return
    payout.status = Payout.Status.DONE
    payout.save(update_fields=["status"])
    if not payout.is_cancelled:
        share_out(payout, now=now)


def resume(payout: Payout, *, cancel: bool, now: datetime) -> None:
    """A hold on the whole contest was decided. Go on if it was the last, or cancel with refunds."""
    if payout.status != Payout.Status.HELD:
        return
    if cancel or not payout.holds.filter(status=Hold.Status.HELD).exists():
        payout.status, payout.is_cancelled = Payout.Status.DUE, cancel
        payout.save(update_fields=["status", "is_cancelled"])
        if cancel:
            text = gettext_lazy(
                "%s: cancelled after a fair play check. Every ticket that you paid goes back."
            )
            _tell_all(payout, "cancelled", text, now)
        contests.wake(payout.contest, at=now)
        proceed(payout, now=now)


def share_out(payout: Payout, *, now: datetime) -> None:
    """Pay everyone the difference between their share and what they have. Safe to repeat."""
    books.take_owners(payout.pot)
    entrants = list(payout.entrants.all())
    ranking = [each.rank for each in entrants]
    due = payout.shares_of(ranking)
    standing = list(payout.prizes.exclude(status=Prize.Status.VOID).select_related("reward").order_by("pk"))
    # A Daily Round's rounding remainder has carried over, and the next round may have paid it out.
    left = min(payout.units - sum(prize.units for prize in standing), books.balance(payout.pot))
    is_again = payout.prizes.exists()
    for index, share in due.items():
        entrant, place = entrants[index], shares.place_of(index, ranking)
        own = [prize for prize in standing if prize.player_id == entrant.player_id]
        units = max(0, min(left, share - sum(prize.units for prize in own)))
        left -= units
        if own:
            prize = own[-1]
            prize.place = place
            prizes.add(prize, entrant, units, now=now)
        else:
            prize = _award(entrant, place, units, now)
        if is_again and units:
            _tell_of_more(prize, units, now)
    if not due and not (kind := contests.format_of(payout.contest)).keeps_its_pot:
        left -= kind.return_unwon(payout, left, now=now)
        books.post(
            Posting(f"{payout.key}:unclaimed", payout.pot, HIGH_SCORE_POT, left, Reason.VOIDED), now=now
        )
        live.publish("highscore")


def _award(entrant: Entrant, place: int | None, units: int, now: datetime) -> Prize:
    payout = entrant.payout
    # A pool's runs are those of the player who was backed, and were checked before it was paid.
    suspicion = None if payout.mode == Mode.POOL else flagging.suspicion_of(entrant.player, entrant.run_ids)
    prize = Prize(
        key=f"{payout.key}:prize:{entrant.player_id}",
        mode=payout.mode,
        game_key=contests.Contest.parse(payout.contest).game_key,
        contest=payout.contest,
        payout=payout,
        player_id=entrant.player_id,
        place=place,
        units=0,
        won_at=now,
        status=Prize.Status.HELD if suspicion else Prize.Status.WON,
    )
    prizes.add(prize, entrant, units, now=now)
    if suspicion:
        flagging.open_hold(payout, suspicion, prize=prize, now=now)
    return prize


def _tell_of_more(prize: Prize, units: int, now: datetime) -> None:
    text = gettext_lazy("%(mode)s: another player’s result was voided, so you get %(amount)s more tokens.")
    notifications.notify(
        [prize.player],
        Notification.Kind.REWARD,
        key=f"prize:{prize.pk}:{prize.units}",
        text=lambda: text % {"mode": prize.get_mode_display(), "amount": show_units(after_fee(units))},
        page=prize.page,
        now=now,
    )


def _tell_all(
    payout: Payout, about: str, text: StrOrPromise, now: datetime, skip: Collection[int] = ()
) -> None:
    staked = payout.entrants.exclude(player__in=skip).exclude(place=None, weight=0)
    notifications.notify(
        [entrant.player for entrant in staked.select_related("player")],
        Notification.Kind.REWARD,
        key=f"payout:{payout.pk}:{about}",
        text=lambda: text % payout.get_mode_display(),
        page=payout.page,
        now=now,
    )
