from datetime import timedelta
from random import Random

import pytest

from engine import contests, entropy
from engine.runs import log
from game import rules
from game.rules.bot import Habits
from rooms import refereeing
from tests.factories import PlayerFactory
from tests.game.playing import moves_until, store
from tests.rooms.conftest import Hall

SCRIPT = Habits(100, 0, 0, 0, last_level=24)
PERSON = Habits(1500, 0.35, 0.05, 0.03, last_level=12)


class Court(Hall):
    """Games that simulated players play to their end."""

    def let_play(self, *runs_and_skills):
        last_at = self.clock.now
        for run, skill in runs_and_skills:
            state = store(run, *moves_until(log.read(run).state, skill, run.player.username, 10**7))
            last_at = max(last_at, run.game.instant(rules.advance(state, 10**7).at_ms))
        self.bank.stay_up(seconds=(last_at - self.clock.now + timedelta(seconds=1)).total_seconds())

    def match(self, *skills):
        if len(skills) == 2:
            room, *runs = self.duel()
        else:
            room = self.open(size=len(skills), reclaim_s=0)
            for player in range(1, len(skills)):
                self.join(room, player)
            runs = self.runs(room)
        self.let_play(*zip(runs, skills, strict=True))
        refereeing.poke(room, now=self.clock.now)
        assert self.wait(room, seconds=2) == "finished"
        return room

    def high_score(self, player, skill, tickets=1):
        run = self.bank.start(self.players[player], tickets)
        self.let_play((run, skill))
        contests.wake(run.contest, at=self.clock.now)
        self.bank.judge()
        run.entry.refresh_from_db()
        return run.entry


@pytest.fixture
def court(bank, caplog, monkeypatch, request):
    # Names too, since simulated players and High Score's secrets are seeded with them.
    monkeypatch.setattr(entropy, "source", Random(request.node.name))
    PlayerFactory.reset_sequence()
    yield Court(bank)
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def referee(db):
    return PlayerFactory(username="referee", is_staff=True, is_superuser=True)
