import logging

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from dao.mirror import following, states
from wallet.binding import site_deployment
from wallet.bridge.models import Bridge
from wallet.chain.client import REQUEST_TIMEOUT_S, ChainError

logger = logging.getLogger(__name__)

RUNNING = "running:dao"
BACK_OFF_S = 10


@shared_task
def follow_chain() -> None:
    is_readable = Bridge.objects.filter(indexed_block__isnull=False, failures=0).exists()
    # Overlapping rounds are safe. But on a node that hangs they would take every worker from the games.
    if is_readable and cache.add(RUNNING, True, 2 * REQUEST_TIMEOUT_S):
        try:
            following.catch_up(site_deployment())
        except ChainError as error:
            logger.warning("The DAO's mirror waits: %s", error)
            cache.set(RUNNING, True, BACK_OFF_S)
        else:
            cache.delete(RUNNING)
    states.advance(now=timezone.now())
