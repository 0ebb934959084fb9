"""Ending a hold: by staff, or because nobody decided in time. And the player's side of it."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from game.fairplay import banning, flagging, reranking
from game.fairplay.models import Hold
from game.highscore import judging
from game.outages import heartbeat
from game.stakes import prizes
from game.timers import each_alone
from players import live, notifications
from players.models import Notification, Player
from players.refusals import Refusal
from wallet.ledger import books

MOST_ANSWERS = 10


@transaction.atomic
def decide(*, hold_id: int, status: str, staff: Player, why: str, now: datetime) -> Hold:
    """A ban also voids whatever else of the player's is held."""
    hold = _lock(hold_id)
    if not hold.is_open:
        raise Refusal(_("This was decided already: %s.") % hold.get_status_display().lower())
    if not why.strip():
        raise Refusal(_("Say why."))
    if staff in (hold.player, hold.backed) and not staff.is_superuser:
        raise Refusal(_("Someone else must decide on your own play."))
    if status == Hold.Status.BANNED:
        if hold.backed:
            raise Refusal(_("%s only bet on this run, and cannot be banned for it.") % hold.player)
        cause = _("Staff have banned your account after a fair play check. Their reason:\n\n%s") % why
        banning.ban(hold.player, cause)
    _close(hold, status, staff, why, now)
    if status == Hold.Status.BANNED:
        for other in hold.player.holds.filter(status=Hold.Status.HELD).order_by("pk"):
            _close(other, status, staff, why, now)
    return hold


def release_overdue(*, now: datetime) -> None:
    due = Hold.objects.filter(status=Hold.Status.HELD, release_at__lte=now).order_by("release_at", "pk")
    each_alone(due.values_list("pk", flat=True), lambda hold_id: _release_if_due(hold_id, now), what="Hold")


@transaction.atomic
def answer(*, hold_id: int, text: str, now: datetime) -> None:
    hold = Hold.objects.select_for_update().get(pk=hold_id)
    if hold.status == Hold.Status.RELEASED:
        raise Refusal(_("This was released, so there is nothing left to answer."))
    if hold.answers.filter(text=text).exists():
        return
    if hold.answers.count() >= MOST_ANSWERS:
        raise Refusal(_("You have sent %d answers, which is the most.") % MOST_ANSWERS)
    hold.answers.create(text=text, sent_at=now)


@transaction.atomic
def _release_if_due(hold_id: int, now: datetime) -> None:
    # Read before the outages: only a site that was up after the deadline can have recorded all of them.
    up_at = heartbeat.last_beat()
    hold = _lock(hold_id)
    if not hold.is_open or up_at is None:
        return
    hold.release_at, hold.outages_counted_at = heartbeat.postpone(
        hold.release_at, since=hold.outages_counted_at
    )
    hold.save()
    if hold.release_at <= min(now, up_at):
        _close(hold, Hold.Status.RELEASED, None, _("Nobody decided in time."), now)


def _lock(hold_id: int) -> Hold:
    books.lock()
    return Hold.objects.get(pk=hold_id)


def _close(hold: Hold, status: str, staff: Player | None, why: str, now: datetime) -> None:
    hold.status, hold.decided_by, hold.why, hold.decided_at = status, staff, why, now
    # Saved first, or a released run that wins would be flagged again.
    hold.save()
    if hold.is_void:
        _void(hold, now)
    else:
        _release(hold, now)
    flagging.tell(hold, _news_of(hold), now=now)


def _news_of(hold: Hold) -> str:
    if hold.backed and hold.is_void:
        return _("Your gain on %s was voided after a check of their play.") % hold.backed
    if hold.backed:
        return _("Your gain on %s is released.") % hold.backed
    if hold.is_void:
        return _("Your %s result was voided after a fair play check.") % hold.get_mode_display()
    return _("Your %s result has passed its fair play check.") % hold.get_mode_display()


def _release(hold: Hold, now: datetime) -> None:
    if hold.entry:
        judging.judge_released(hold.entry, now=now)
    elif hold.prize:
        prizes.release(hold.prize)


def _void(hold: Hold, now: datetime) -> None:
    if hold.entry:
        judging.forfeit(hold.entry, now=now)
        return
    if not hold.backed:  # Whoever was backed has had no notice of this hold, and no chance to answer.
        reranking.disqualify(hold)
    hold.passed_to = prizes.void(hold, now=now)
    hold.save()
    if prize := hold.passed_to:
        text = _("A %s win was voided, and its prize passes to you.") % hold.get_mode_display()
        notifications.notify(
            [prize.player],
            Notification.Kind.REWARD,
            key=f"{prize.key}:passed",
            text=text,
            page=hold.page,
            now=now,
        )
    else:
        live.publish("highscore")
