from collections.abc import Callable

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from wallet import refunds
from wallet.binding import site_deployment
from wallet.bridge import indexer, settling
from wallet.chain.client import REQUEST_TIMEOUT_S
from wallet.models import Binding


@shared_task
def index_chain() -> None:
    _one_at_a_time(indexer.follow)


@shared_task
def settle() -> None:
    _one_at_a_time(settling.settle)


@shared_task
def pay_out_banned() -> None:
    refunds.pay_out_banned(now=timezone.now())


def _one_at_a_time(round_of: Callable[..., None]) -> None:
    """Overlapping rounds are safe. But on a node that hangs they would take every worker from the games."""
    key = f"running:{round_of.__name__}"
    if not (Binding.objects.exists() and cache.add(key, True, 2 * REQUEST_TIMEOUT_S)):
        return
    try:
        round_of(site_deployment(), now=timezone.now())
    finally:
        cache.delete(key)
