"""`--demo`: bots keep something going in every mode, with short delays."""

from django.utils import timezone

import arcade.demo
import dao.demo
import rooms.demo
import tournaments.demo
from game.timers import each_alone

EVERY_S = 5


def keep_alive() -> None:
    modes = (rooms.demo, tournaments.demo, arcade.demo, dao.demo)
    each_alone(modes, lambda mode: mode.keep_alive(now=timezone.now()))
