"""What a reward tells the chain about its winner."""

import pytest

from engine.models import Result
from tests.payouts.conftest import person
from wallet.models import Reward


@pytest.mark.postgresql
def test_a_reward_has_its_winners_count_of_wins_and_best_score(ground):
    players = [ground.arena.player(10), ground.arena.player(10)]
    for skills in ({"p1": person(14), "p2": person(12)}, {"p2": person(11)}, {"p1": person(11)}):
        ground.play([ground.open_room(players)], **skills)
    rewards = Reward.objects.order_by("pk")
    assert [(each.player.username, each.wins) for each in rewards] == [("p1", 1), ("p2", 1), ("p1", 2)]
    best, worst, latest = Result.objects.filter(player=players[0]).order_by("ended_at")
    assert worst.score < latest.score < best.score == rewards[2].best_score
