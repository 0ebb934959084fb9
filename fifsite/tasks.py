from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from fifsite import auditing

RUNNING = "running:audit"


@shared_task
def audit() -> None:
    # A large ledger takes longer to audit than the timer takes to come round.
    if cache.add(RUNNING, True, auditing.EVERY.total_seconds()):
        try:
            auditing.audit_if_due(now=timezone.now())
        finally:
            cache.delete(RUNNING)
