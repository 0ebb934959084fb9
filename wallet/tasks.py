from celery import shared_task
from django.utils import timezone

from wallet.binding import site_deployment
from wallet.bridge import indexer, settling
from wallet.models import Binding


@shared_task
def index_chain() -> None:
    if Binding.objects.exists():
        indexer.follow(site_deployment(), now=timezone.now())


@shared_task
def settle() -> None:
    if Binding.objects.exists():
        settling.settle(site_deployment(), now=timezone.now())
