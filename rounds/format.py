"""Daily rounds, as the engine calls them."""

from datetime import datetime, timedelta

from django.db.models import Q

from core import live
from engine.contests import Contest, Format
from engine.models import Prize
from players.models import Player
from rounds import days, paying
from rounds.models import TOPIC, Round, url_of

# While a round that has closed waits for its last plays.
LOOK_EVERY = timedelta(seconds=1)


class Rounds(Format):
    kind = "round"
    keeps_its_pot = True

    def page(self, contest: Contest) -> str:
        return url_of("daily_round", contest.game_key, contest.id)

    def lock(self, contest: Contest) -> None:
        days.lock(contest.game_key)

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        unpaid = Round.objects.filter(game_key=contest.game_key, number=contest.id, paid_at=None)
        if unpaid.filter(closes_at__lte=now).exists():
            paying.pay_due(contest.game_key, now=now)
        if (day := unpaid.first()) is None:
            return None
        return day.closes_at if now < day.closes_at else now + LOOK_EVERY

    def on_prize_changed(self, prize: Prize, *, now: datetime) -> None:
        live.publish(TOPIC)

    def are_rivals(self, player: Player, other: Player) -> bool:
        return (
            Round.objects.filter(paid_at=None, entries__player=player).filter(entries__player=other).exists()
        )

    def may_owe(self, player: Player) -> bool:
        return player.daily_entries.filter(Q(plays_left__gt=0) | Q(total__gt=0), round__paid_at=None).exists()
