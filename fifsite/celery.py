import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fifsite.settings")

app = Celery("fifsite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Unless this signal has a receiver, Celery replaces the handlers that hide secrets."""


@signals.celeryd_init.connect
def start_worker(**kwargs: Any) -> None:
    from kombu.transport.virtual import QoS

    from ops import production

    if settings.PRODUCTION:
        production.require_operator_key()
    # A lost task needs no second delivery. And kombu 5.7, putting one back as Redis dies, ends the worker.
    QoS.restore_at_shutdown = False
