"""The one way in which any mode pays a winner."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Max

from game.runs.models import Mode, Result
from game.stakes.models import Prize
from players.models import Player
from wallet.ledger import staking
from wallet.ledger.books import Name
from wallet.ledger.models import Reward


@dataclass(frozen=True)
class Source:
    mode: str
    page: str
    pot: Name
    record_hash: str


@dataclass(frozen=True)
class Claimant:
    player: Player
    address: str
    run_ids: Sequence[UUID]  # those that earned the prize


def award(
    source: Source,
    *,
    key: str,
    winner: Claimant,
    next_ranked: Sequence[Claimant] = (),
    units: int,
    due_at: datetime,
    now: datetime,
) -> Prize:
    """The runs have their results already."""
    player = winner.player
    prize = Prize(key=key, mode=source.mode, page=source.page, player=player, units=units, won_at=now)
    if units:
        staked = Result.objects.filter(player=player, ranked=True).exclude(mode=Mode.SOLO)
        prize.reward = Reward(
            key=key,
            player=player,
            address=winner.address,
            units=units,
            due_at=due_at,
            record_hash=source.record_hash,
            wins=player.prizes.count() + 1,
            best_score=staked.aggregate(best=Max("score"))["best"] or 0,
        )
        staking.award(prize.reward, pot=source.pot, now=now)
    prize.save()
    return prize
