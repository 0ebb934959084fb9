"""Keeping audits, and making one every hour."""

from datetime import datetime, timedelta

from fifsite.audit import as_text, run_audit
from fifsite.models import Audit
from players.alerts import alert_staff
from wallet.audit import READABLE, Check
from wallet.binding import site_deployment
from wallet.chain.client import ChainError
from wallet.models import Binding

EVERY = timedelta(hours=1)
# A site that has only just begun has nothing to audit, and enough to do.
FIRST_AFTER = timedelta(minutes=5)
CLEAN_KEPT = timedelta(days=90)


def store(checks: list[Check], *, now: datetime, is_scheduled: bool = False) -> Audit:
    failed = [check.name for check in checks if not check.ok]
    outcome = Audit.Outcome.UNKNOWN if failed == [READABLE] else Audit.Outcome.BREACH
    return Audit.objects.create(
        made_at=now,
        is_scheduled=is_scheduled,
        outcome=outcome if failed else Audit.Outcome.CLEAN,
        failed=failed,
        report=as_text(checks),
    )


def audit_now(*, now: datetime, is_scheduled: bool = False) -> Audit:
    try:
        checks = run_audit(site_deployment())
    except ChainError as error:
        checks = [Check(READABLE, {}, [str(error)])]
    return store(checks, now=now, is_scheduled=is_scheduled)


def audit_if_due(*, now: datetime) -> None:
    """Staff hear of a breach once, not every hour."""
    last = Audit.objects.filter(is_scheduled=True).last()
    if (last and now - last.made_at < EVERY) or not Binding.objects.filter(
        bound_at__lte=now - FIRST_AFTER
    ).exists():
        return
    made = audit_now(now=now, is_scheduled=True)
    if made.outcome == Audit.Outcome.BREACH and not (last and last.failed == made.failed):
        alert_staff("The audit found a breach", made.report)
    Audit.objects.filter(outcome=Audit.Outcome.CLEAN, made_at__lt=now - CLEAN_KEPT).delete()
