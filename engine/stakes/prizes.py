"""A prize and its reward in the ledger. The callers that change one hold its contest's lock.

Whoever changes a reward that is stored already also holds the bridge's, since a batch may be reading it.
"""

from datetime import datetime
from typing import Any

from django.db.models import Func, QuerySet

from core import live, prepared
from engine import contests, games
from engine.models import Entrant, Mode, Prize, Result
from wallet.ledger import books, staking
from wallet.ledger.books import Name, Posting
from wallet.models import Batch, Claim, Kind, Reason, Reward
from wallet.signals import wake_settling


def add(prize: Prize, entrant: Entrant, units: int, *, now: datetime) -> None:
    """Save a new or a changed prize, and pay `units` more into it from the pot."""
    prize.units, prize.counted = prize.units + units, False
    if units and (reward := prize.reward):
        rewards = Name(Kind.REWARDS, reward.address)
        key = f"{prize.key}:won:{prize.units}"
        books.post(Posting(key, entrant.payout.pot, rewards, units, Reason.WON), now=now)
        reward.units, reward.unsettled_units = prize.units, reward.unsettled_units + units
        reward.wins = max(reward.wins, _wins_with(prize))
        reward.save(update_fields=["units", "unsettled_units", "wins"])
        wake_settling(now=now)
    elif units:
        prize.reward = _new_reward(prize, entrant, now)
    prize.save()
    if units and prize.mode == Mode.DAILY:
        Claim.objects.update_or_create(reward=prize.reward, defaults={"due_at": now, "tries": 0})
    live.tell(prize.player_id)
    contests.figures_changed.send(Prize, now=now)


def mark(prize: Prize, status: Prize.Status, *, now: datetime) -> None:
    prize.status, prize.counted = status, False
    prize.save(update_fields=["status", "counted"])
    Reward.objects.filter(prize=prize).update(held=status != Prize.Status.WON)
    wake_settling(now=now)
    contests.figures_changed.send(Prize, now=now)


def take_back(prize: Prize, pot: Name, *, now: datetime) -> None:
    mark(prize, Prize.Status.VOID, now=now)
    if reward := prize.reward:
        rewards = Name(Kind.REWARDS, reward.address)
        books.post(Posting(f"{reward.key}:void", rewards, pot, reward.units, Reason.VOIDED), now=now)
        Reward.objects.filter(pk=reward.pk).update(unsettled_units=0)


def is_unsettled(prize: Prize) -> bool:
    """Return True if no part of the prize is on the chain or in a batch that may still get there."""
    if prize.reward_id is None:
        return True
    signed = Batch.objects.filter(status=Batch.Status.SIGNED).values_list("reward_ids", flat=True)
    if any(prize.reward_id in reward_ids for reward_ids in signed):
        return False
    reward = Reward.objects.get(pk=prize.reward_id)
    return reward.unsettled_units == reward.units


def of_contest(contest: str) -> QuerySet[Prize]:
    return Prize.objects.filter(contest=contest).select_related("player", "reward").order_by("place", "pk")


def _new_reward(prize: Prize, entrant: Entrant, now: datetime) -> Reward:
    payout = entrant.payout
    best = _best_staked_score(prize.player_id, games.default().key)
    reward = Reward(
        key=prize.key,
        player_id=prize.player_id,
        address=entrant.address,
        units=prize.units,
        due_at=max(now, payout.claimable_at),
        held=prize.status == Prize.Status.HELD,
        record_hash=payout.record_hash,
        wins=_wins_with(prize),
        best_score=best[0][0] if best else 0,
    )
    staking.award(reward, pot=payout.pot, now=now)
    return reward


@prepared.rows
def _best_staked_score(player_id: int, game_key: str) -> QuerySet[Result, Any]:
    staked = Result.objects.filter(player=player_id, game_key=game_key, ranked=True, is_free=False)
    return staked.order_by("-score").values_list("score")[:1]


def _wins_with(prize: Prize) -> int:
    return int(_count_other_wins(prize.player_id, prize.key)[0][0]) + (prize.place == 1)


@prepared.rows
def _count_other_wins(player_id: int, key: str) -> QuerySet[Prize, Any]:
    won = Prize.objects.filter(player=player_id, status=Prize.Status.WON, place=1)
    return won.exclude(key=key).order_by().values_list(Func("pk", function="COUNT"))
