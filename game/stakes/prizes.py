"""The one way in which any mode pays a winner."""

from datetime import datetime

from django.db.models import Max

from game.runs.models import Game, Mode, Result
from game.stakes.models import Prize
from players.models import Player
from wallet.ledger import staking
from wallet.ledger.books import Name
from wallet.ledger.models import Reward


def award(
    *,
    key: str,
    game: Game,
    player: Player,
    address: str,
    pot: Name,
    units: int,
    due_at: datetime,
    now: datetime,
) -> Prize:
    """The game has its results and its record already."""
    prize = Prize(key=key, mode=game.mode, player=player, game=game, units=units, won_at=now)
    if units:
        staked = Result.objects.filter(player=player, ranked=True).exclude(mode=Mode.SOLO)
        prize.reward = Reward(
            key=key,
            player=player,
            address=address,
            units=units,
            due_at=due_at,
            record_hash=game.record.sha256,
            wins=player.prizes.count() + 1,
            best_score=staked.aggregate(best=Max("score"))["best"] or 0,
        )
        staking.award(prize.reward, pot=pot, now=now)
    prize.save()
    return prize
