"""The one way in which any mode pays a winner."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Max

from game.fairplay import flagging
from game.fairplay.models import Hold
from game.highscore.models import POT as HIGH_SCORE_POT
from game.runs.models import Mode, Result
from game.stakes.models import Prize
from players.models import Player
from wallet.ledger import books, staking
from wallet.ledger.books import Move, Name
from wallet.ledger.models import Kind, Reason, Reward

# The modes whose pot outlives a game.
LASTING_POTS = (Mode.HIGH_SCORE, Mode.DAILY)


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
    backed: Player | None = None  # who played them, if the claimant only bet on it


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
    """Pay the winner, or hold the prize if their play is flagged. The runs have their results already."""
    player = winner.player
    reasons = flagging.reasons_against(winner.backed or player, winner.run_ids, now=now)
    prize = Prize(key=key, mode=source.mode, page=source.page, player=player, units=units, won_at=now)
    prize.status = Prize.Status.HELD if reasons else Prize.Status.WON
    if units:
        staked = Result.objects.filter(player=player, ranked=True).exclude(mode=Mode.SOLO)
        prize.reward = Reward(
            key=key,
            player=player,
            address=winner.address,
            units=units,
            due_at=due_at,
            held=bool(reasons),
            record_hash=source.record_hash,
            wins=player.prizes.filter(status=Prize.Status.WON).count() + 1,
            best_score=staked.aggregate(best=Max("score"))["best"] or 0,
        )
        staking.award(prize.reward, pot=source.pot, now=now)
    prize.save()
    if reasons:
        succession = {
            "pot": source.pot,
            "record_hash": source.record_hash,
            "due_at": due_at.isoformat(),
            "next_ranked": [
                [each.player.pk, each.address, list(map(str, each.run_ids))] for each in next_ranked
            ],
        }
        hold = Hold(
            player=player,
            mode=source.mode,
            page=source.page,
            prize=prize,
            reasons=reasons,
            succession=succession,
        )
        flagging.open_hold(hold, winner.run_ids, now=now)
    return prize


def release(prize: Prize) -> None:
    """The caller holds the ledger's lock."""
    _mark(prize, Prize.Status.WON)
    Reward.objects.filter(prize=prize).update(held=False)


def void(hold: Hold, *, now: datetime) -> Prize | None:
    """Take a held prize back, and award it to the next in rank. The caller holds the ledger's lock."""
    prize, terms = hold.prize, hold.succession
    assert prize is not None
    source = Source(prize.mode, prize.page, Name(*terms["pot"]), terms["record_hash"])
    _mark(prize, Prize.Status.VOID)
    heirs = _heirs(hold)
    if reward := prize.reward:
        # A prize that nobody is left to take goes to players, so the house gains nothing by voiding.
        pot = source.pot if heirs or source.mode in LASTING_POTS else HIGH_SCORE_POT
        rewards = Name(Kind.REWARDS, reward.address)
        books.post(Move(f"{reward.key}:void", rewards, pot, reward.units, Reason.VOIDED), now=now)
        Reward.objects.filter(pk=reward.pk).update(unsettled_units=0)
    if not heirs:
        return None
    return award(
        source,
        key=f"hold:{hold.pk}",
        winner=heirs[0],
        next_ranked=heirs[1:],
        units=prize.units,
        due_at=max(now, datetime.fromisoformat(terms["due_at"])),
        now=now,
    )


def _heirs(hold: Hold) -> list[Claimant]:
    ranked = hold.succession["next_ranked"]
    disqualified = Prize.objects.filter(page=hold.page, status=Prize.Status.VOID).values("player")
    eligible = Player.objects.filter(is_active=True).exclude(pk__in=disqualified)
    players = eligible.in_bulk([pk for pk, *_ in ranked])
    return [
        Claimant(players[pk], address, [UUID(each) for each in run_ids])
        for pk, address, run_ids in ranked
        if pk in players
    ]


def _mark(prize: Prize, status: Prize.Status) -> None:
    prize.status, prize.counted = status, False
    prize.save(update_fields=["status", "counted"])
