"""Making and keeping audits, and stopping the money when one finds a breach."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core import locks
from ops import overdue
from ops.audit import as_text, run_audit
from ops.models import Audit
from players.alerts import alert_staff
from wallet.audit import NOT_HALTED, ON_CHAIN, READABLE, Check
from wallet.binding import site_deployment
from wallet.chain.client import ChainError
from wallet.ledger import books
from wallet.models import Binding, Bridge

EVERY = timedelta(hours=1)
EVERY_DURING_BREACH = timedelta(minutes=5)
# A site that has only just begun has nothing to audit, and enough to do.
FIRST_AFTER = timedelta(minutes=5)
CLEAN_KEPT = timedelta(days=90)
STOPPED = (
    "Staking and settling are stopped until an audit passes. Mend the cause, then run `fif audit`, "
    "or start an audit from the staff overview in the admin."
)


@dataclass(frozen=True)
class Reading:
    checks: list[Check]
    breaches: set[str]  # the names of the failed checks that stop the money


def audit_now(*, now: datetime, is_scheduled: bool = False) -> Audit:
    return record(take_reading(), now=now, is_scheduled=is_scheduled)


def take_reading() -> Reading:
    checks = _read()
    # A node may give one wrong answer, so only what a second reading confirms stops anything.
    if breaches := _money_breaches(checks):
        checks = _read()
        breaches &= _money_breaches(checks)
    return Reading(checks, breaches)


def record(reading: Reading, *, now: datetime, is_scheduled: bool = False) -> Audit:
    """Store the audit, stop or resume the money, and mail the staff what is new."""
    checks, breaches = reading.checks, reading.breaches
    earlier = list(Audit.objects.filter(is_scheduled=is_scheduled).order_by("-pk")[:2])
    made = _store(checks, now=now, is_scheduled=is_scheduled)
    began = _stop_or_resume(breaches, passed=set(made.failed) <= {overdue.NAME})
    is_news = is_scheduled and not (earlier and earlier[0].failed == made.failed)
    if began or (is_news and made.outcome == Audit.Outcome.BREACH):
        alert_staff("The audit found a breach", f"{STOPPED}\n\n{made.report}" if breaches else made.report)
    unreadable = [READABLE in each.failed for each in (made, *earlier)]
    if is_scheduled and unreadable in ([True, True], [True, True, False]):
        alert_staff("Two audits in a row could not read the chain", made.report)
    return made


def audit_if_due(now: datetime) -> None:
    last = Audit.objects.filter(is_scheduled=True).last()
    every = EVERY_DURING_BREACH if Bridge.get_solo().breach else EVERY
    if (last and now - last.made_at < every) or not Binding.objects.filter(
        bound_at__lte=now - FIRST_AFTER
    ).exists():
        return
    audit_now(now=now, is_scheduled=True)
    Audit.objects.filter(outcome=Audit.Outcome.CLEAN, made_at__lt=now - CLEAN_KEPT).delete()


def _read() -> list[Check]:
    try:
        return run_audit(site_deployment())
    except ChainError as error:
        return [Check(READABLE, {}, [str(error)])]


def _money_breaches(checks: list[Check]) -> set[str]:
    """The failed checks that put money in doubt. A late game or an unreadable node does not."""
    failed = {check.name for check in checks if not check.ok}
    # Ledger and chain differ during a halt, which stops everything already and has its own ending.
    return set() if failed & {NOT_HALTED, ON_CHAIN} else failed - {READABLE, overdue.NAME}


def _store(checks: list[Check], *, now: datetime, is_scheduled: bool) -> Audit:
    failed = [check.name for check in checks if not check.ok]
    outcome = Audit.Outcome.UNKNOWN if failed == [READABLE] else Audit.Outcome.BREACH
    return Audit.objects.create(
        made_at=now,
        is_scheduled=is_scheduled,
        outcome=outcome if failed else Audit.Outcome.CLEAN,
        failed=failed,
        report=as_text(checks),
    )


@locks.atomic
def _stop_or_resume(breaches: set[str], *, passed: bool) -> bool:
    """Return True if a stop begins."""
    books.take_bridge()
    was_stopped = bool(Bridge.get_solo().breach)
    if breaches or passed:
        Bridge.note(breach="; ".join(sorted(breaches)))
    return bool(breaches) and not was_stopped
