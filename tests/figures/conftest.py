import csv
import io
from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from engine import games
from engine.owners import Owner
from engine.practice.closing import close_run
from engine.practice.opening import open_run
from engine.runs.starting import LEAD, start_run
from figures import chore
from tests.factories import PlayerFactory

PAGE = "/admin/figures/figures/"


class Staff:
    """May see the figures and nothing else. Signed up long before any period that a test looks at."""

    def __init__(self, clock):
        self.clock, self.client = clock, Client()
        self.player = PlayerFactory(is_staff=True, date_joined=clock.now.replace(year=2028))
        self.player.user_permissions.add(Permission.objects.get(codename="view_figures"))

    def count(self):
        for _ in range(3):
            while chore.catch_up(self.clock.now):
                pass
            self.clock.move(minutes=1)

    def get(self, **query):
        self.client.force_login(self.player)
        return self.client.get(PAGE, query)

    def csv(self, name, **query):
        return list(csv.DictReader(io.StringIO(self.get(csv=name, **query).content.decode("utf-8-sig"))))

    def day(self, day):
        return next(row for row in self.csv("days") if row["Day"] == day)


@pytest.fixture
def staff(db, clock):
    return Staff(clock)


@pytest.fixture
def play(db, clock):
    """Finishes a free game of Clockwork Cat, as a player or as a guest."""

    def finish(player=None, guest=None):
        owner = Owner(player, guest)
        run = open_run(game_type=games.get("flap"), owner=owner, network=uuid4().hex, now=clock.now)
        start_run(run_id=run.pk, player_bytes=bytes(16), now=clock.now - LEAD)
        clock.move(seconds=1)
        assert close_run(run_id=run.pk, now=clock.now, abandon=True)

    return finish
