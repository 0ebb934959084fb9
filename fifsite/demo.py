"""`--demo`: bots keep something going in every mode, with short delays."""

import logging

from django.utils import timezone

import arcade.demo
import dao.demo
import rooms.demo
import tournaments.demo

logger = logging.getLogger(__name__)

EVERY_S = 5


def keep_alive() -> None:
    for mode in (rooms.demo, tournaments.demo, arcade.demo, dao.demo):
        try:
            mode.keep_alive(now=timezone.now())
        except Exception:
            logger.exception("%s failed. The other modes go on.", mode.__name__)
