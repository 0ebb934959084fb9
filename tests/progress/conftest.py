from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from engine.models import Game, Prize, Result
from progress import chores
from tests.factories import PlayerFactory


class Games:
    """Stores what finished games leave behind, without playing them."""

    def __init__(self, clock):
        self.clock = clock

    def result(self, player, score=8050_00, *, mode="solo", days_ago=0, **figures):
        at = self.clock.now - timedelta(days=days_ago)
        run = Game.objects.create(mode=mode, created_at=at).runs.create(player=player, is_sealed=True)
        usual = {"ranked": True, "level": 9, "finds": 1, "fastest_find_ms": 2000, "lives_left": 3}
        return Result.objects.create(
            run=run, mode=mode, player=player, score=score, ending="quit", ended_at=at, **usual | figures
        )

    def prize(self, player, mode="duel", *, days_ago=0, **details):
        at = self.clock.now - timedelta(days=days_ago)
        return Prize.objects.create(key=uuid4(), mode=mode, player=player, units=0, won_at=at, **details)

    def count(self):
        chores.catch_up(timezone.now())


@pytest.fixture
def games(db, clock):
    """The clock starts on a Tuesday."""
    return Games(clock)


@pytest.fixture
def player(db, client, clock):
    player = PlayerFactory(username="otter")
    client.force_login(player)
    return player
