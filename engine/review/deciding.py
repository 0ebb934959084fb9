"""Staff's holds, and the end of any hold: by staff, or because nobody decided in time."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import deadlines, locks
from core.refusals import Refusal
from engine import contests
from engine.fairplay import flagging
from engine.fairplay.models import Hold
from engine.models import Payout, Prize
from engine.outages import heartbeat
from engine.review import banning, reranking
from engine.rules import Sign, gettext_noop
from engine.stakes import conflicts, payouts, prizes
from players.models import Player
from wallet.ledger import books

MAX_ANSWERS = 10
REMIND_EVERY = timedelta(days=1)


def decide(*, hold_id: int, status: str, staff: Player, why: str, now: datetime) -> Hold:
    """It also decides the other holds on the same runs, and a ban voids all that the player has held."""
    _check_next_in_rank(hold_id)
    return _decide(hold_id, status, staff, why, now)


@locks.atomic
def _decide(hold_id: int, status: str, staff: Player, why: str, now: datetime) -> Hold:
    hold = _lock(hold_id)
    check_decision(hold, status, staff)
    if not why.strip():
        raise Refusal(_("Say why."))
    if status == Hold.Status.BANNED:
        cause = gettext_lazy("Staff have banned your account after a fair play check. Their reason:\n\n%s")
        banning.ban(hold.player, lambda: cause % why)
    _close(hold, status, staff, why, now)
    _decide_related(hold, staff, now)
    return hold


def check_decision(hold: Hold, status: str, staff: Player) -> None:
    if not hold.is_open:
        raise Refusal(_("This was decided already: %s.") % hold.get_status_display().lower())
    if hold.payout is None:
        raise Refusal(_("This run is being judged. Try again in a moment."))
    conflicts.check(staff, has_stake=has_stake(staff, hold.payout))
    if status == Hold.Status.BANNED and hold.backed:
        raise Refusal(_("%s only bet on this run, and cannot be banned for it.") % hold.player)
    if status == Hold.Status.BANNED:
        conflicts.check(staff, has_stake=conflicts.are_rivals(staff, hold.player))
    if status == Hold.Status.CANCELLED and not hold.holds_contest:
        raise Refusal(_("Only a held tournament or pool can be cancelled."))
    if status != Hold.Status.RELEASED and hold.prize and not prizes.is_unsettled(hold.prize):
        raise Refusal(_("This prize went to the chain just as it was held, so it can only be released."))


def has_stake(staff: Player, payout: Payout) -> bool:
    if contests.format_of(payout.contest).may_gain(staff, payout):
        return True
    return payout.entrants.filter(player=staff).exists() or conflicts.has_stake_in(staff, payout.contest)


def cancels(hold: Hold, status: str) -> bool:
    """Return True if this decision ends a held contest with refunds.

    A voided player with no prize to lose has still decided who got one, so the contest cannot stand. While
    other holds are open, that player may yet move up into a prize, so the order of decisions is no matter.
    """
    payout = hold.payout
    if payout is None or not hold.holds_contest:
        return False
    statuses = dict(payout.holds.filter(prize=None).values_list("player", "status")) | {
        hold.player_id: status
    }
    entrants = list(payout.entrants.all())

    def may_have_prize(player_id: int) -> bool:
        gone = {pk for pk, each in statuses.items() if each != Hold.Status.RELEASED} - {player_id}
        ranking = [replace(each.rank, is_void=each.player_id in gone) for each in entrants]
        won = payout.shares_of(ranking)
        return any(entrants[index].player_id == player_id for index in won)

    voided = [pk for pk, each in statuses.items() if each in Hold.VOIDED]
    return status == Hold.Status.CANCELLED or not all(map(may_have_prize, voided))


@locks.atomic
def hold_prize(*, prize_id: int, staff: Player, now: datetime) -> Hold:
    """For staff who doubt a win that no check has flagged. It counts as a weak sign."""
    _lock_contest(Prize.objects.get(pk=prize_id).contest)
    prize = Prize.objects.get(pk=prize_id)
    if prize.status != Prize.Status.WON or Hold.objects.filter(prize=prize).exists():
        raise Refusal(_("This prize has been held before."))
    if prize.payout is None or prize.place is None or not prizes.is_unsettled(prize):
        raise Refusal(_("Only a win that is not yet settled on the chain can be held."))
    conflicts.check(staff, has_stake=has_stake(staff, prize.payout))
    prizes.mark(prize, Prize.Status.HELD, now=now)
    run_ids = prize.payout.entrants.get(player=prize.player).run_ids
    sign = Sign(gettext_noop("Staff want to look at this win."), is_strong=False)
    suspicion = flagging.Suspicion(prize.player, run_ids, [sign])
    hold = flagging.open_hold(prize.payout, suspicion, prize=prize, now=now)
    contests.format_of(prize.contest).on_prize_changed(prize, now=now)
    return hold


def step(hold_id: str, now: datetime) -> datetime | None:
    """Release or void a hold that nobody decided in time, and remind staff of a strong one daily."""
    if Hold.objects.filter(pk=hold_id, status=Hold.Status.HELD, due_at__lte=now).exists():
        _check_next_in_rank(int(hold_id))
    hold = _close_if_due(int(hold_id), heartbeat.up_until(now), now)
    if not hold.is_open or hold.payout is None:
        return None
    remind_at = hold.reminded_at + REMIND_EVERY if hold.is_strong and hold.reminded_at else hold.due_at
    return max(now + deadlines.SOON, min(hold.due_at, remind_at))


@transaction.atomic
def answer(*, hold_id: int, text: str, now: datetime) -> None:
    hold = Hold.objects.select_for_update().get(pk=hold_id)
    if not hold.is_open:
        raise Refusal(_("This has been decided, so there is nothing left to answer."))
    if hold.answers.filter(text=text).exists():
        return
    if hold.answers.count() >= MAX_ANSWERS:
        raise Refusal(_("You have sent %d answers, which is the most.") % MAX_ANSWERS)
    hold.answers.create(text=text, sent_at=now)


@locks.atomic
def _close_if_due(hold_id: int, until: datetime, now: datetime) -> Hold:
    hold = _lock(hold_id)
    if not hold.is_open or hold.payout is None:
        return hold
    hold.due_at, hold.outages_counted_at = heartbeat.postpone(hold.due_at, since=hold.outages_counted_at)
    if hold.due_at <= until:
        status = Hold.Status.VOID if hold.is_strong else Hold.Status.RELEASED
        _close(hold, status, None, gettext_noop("Nobody decided in time."), now)
    elif hold.is_strong and (hold.reminded_at is None or hold.reminded_at <= now - REMIND_EVERY):
        hold.reminded_at = now
        flagging.remind_staff(hold, "A held win waits for your decision")
    hold.save()
    return hold


def _check_next_in_rank(hold_id: int) -> None:
    """Whoever may move up into a prize is checked before the lock is taken."""
    if payout := Payout.objects.filter(holds=hold_id).first():
        standing = payout.entrants.filter(is_void=False).exclude(place=None)
        for run_ids in standing.values_list("run_ids", flat=True)[: payout.paid_places + 1]:
            flagging.check_runs(run_ids)


def _lock(hold_id: int) -> Hold:
    _lock_contest(Hold.objects.get(pk=hold_id).contest)
    return Hold.objects.get(pk=hold_id)


def _lock_contest(contest: str) -> None:
    """With the bridge's lock, so that no batch is signed while a reward changes, and decisions take turns."""
    books.take_bridge()
    contests.lock(contest)


def _decide_related(decided: Hold, staff: Player, now: datetime) -> None:
    """Each only if this member of staff could have made that decision on it."""
    related = Q(runs__in=decided.runs.all())
    if decided.status == Hold.Status.BANNED:
        related |= Q(player=decided.player)
    open_holds = Hold.objects.filter(related, status=Hold.Status.HELD).order_by("pk").distinct()
    for hold_id in list(open_holds.values_list("pk", flat=True)):
        hold = _lock(hold_id)
        is_banned = decided.status == Hold.Status.BANNED and hold.player == decided.player
        has_same_runs = not hold.runs.exclude(pk__in=decided.runs.all()).exists()
        if not is_banned and (not has_same_runs or (decided.backed and not hold.backed)):
            continue
        status = Hold.Status.VOID if decided.is_void and (hold.backed or not is_banned) else decided.status
        try:
            check_decision(hold, status, staff)
        except Refusal:
            continue
        _close(hold, status, staff, decided.why, now)


def _close(hold: Hold, status: str, staff: Player | None, why: str, now: datetime) -> None:
    payout = hold.payout
    assert payout is not None
    hold.status, hold.decided_by, hold.why, hold.decided_at = status, staff, why, now
    # Saved first, or a released run that wins would be flagged again.
    hold.save()
    cancel = cancels(hold, status)
    if hold.is_void:
        payout.entrants.filter(player=hold.player).update(is_void=True)
        if not hold.backed:  # Whoever was backed has had no notice of this hold, and no chance to answer.
            reranking.disqualify(hold, now=now)
            flagging.strengthen_holds_on_runs_of(hold, now=now)
    if hold.prize is None:
        payouts.resume(payout, cancel=cancel, now=now)
    elif hold.is_void:
        prizes.take_back(hold.prize, payout.pot, now=now)
        payouts.share_out(payout, now=now)
    else:
        prizes.mark(hold.prize, Prize.Status.WON, now=now)
    if hold.prize:
        contests.format_of(hold.contest).on_prize_changed(hold.prize, now=now)
    flagging.tell(hold, lambda: _news_of(hold), now=now)
    if cancel and (other := payout.holds.filter(status=Hold.Status.HELD).first()):
        _close(other, Hold.Status.CANCELLED, staff, why, now)


def _news_of(hold: Hold) -> str:
    if hold.backed and hold.is_void:
        return _("Your gain on %s was voided after a check of their play.") % hold.backed
    if hold.backed:
        return _("Your gain on %s is released.") % hold.backed
    if hold.is_void:
        return _("Your %s result was voided after a fair play check.") % hold.subject
    if hold.status == Hold.Status.CANCELLED:
        return _("The check of your %s result ended with refunds for everyone.") % hold.subject
    return _("Your %s result has passed its fair play check.") % hold.subject
