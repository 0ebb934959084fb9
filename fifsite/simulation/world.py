"""A site with no browsers and no timers, whose clock moves when it is told to."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from arcade import tasks as arcade
from arcade.pools import sparring as pool_bots
from game.bots import hiring
from game.bots.models import Bot, Strength
from game.bots.playing import play_until
from game.highscore import judging
from game.models import Heartbeat, Mode, Run
from game.outages import heartbeat
from players.models import Player
from rooms import quick, refereeing, sparring
from tournaments import directing
from wallet.amounts import UNIT
from wallet.bridge import batches, indexer, settling
from wallet.bridge.models import Bridge, Claim
from wallet.chain.deployment import Deployment
from wallet.ledger.models import Reward
from wallet.practice import wallets

TICK = timedelta(seconds=5)
LONGEST = timedelta(days=3)


class Stuck(Exception):
    pass


class World:
    def __init__(self, deployment: Deployment, chance: Random) -> None:
        self.deployment, self.chance = deployment, chance
        self.began_at = self.now = self._chain_now = timezone.now()
        self.claimed_units = 0
        self.spectators: list[Player] = []
        Heartbeat.objects.update_or_create(id=1, defaults={"longest_gap_s": 10**9})

    def players(self, count: int, *, tickets: int) -> list[Player]:
        players = [hiring.create(self.chance.choice(list(Strength)), now=self.now) for _ in range(count)]
        for player in players:
            # Most quit at some level. The rest play until their lives or their time are gone.
            if self.chance.random() < 0.8:
                Bot.objects.filter(player=player).update(last_level=self.chance.randint(10, 60))
        hiring.provide(players, tickets * UNIT, now=self.now, spare_units=0)
        return players

    def groups(self, players: Sequence[Player], size: int) -> list[list[Player]]:
        mixed = self.chance.sample(players, len(players))
        return [mixed[start : start + size] for start in range(0, len(mixed), size)]

    def tick(self, step: timedelta = TICK) -> None:
        self.now += step
        heartbeat.beat(now=self.now)
        Bridge.note(caught_up_at=self.now)  # The chain stands still between ticks, so nothing is unbooked.
        _play_alone(now=self.now)
        for timer in (sparring.move_bots, judging.judge_due, refereeing.referee_due, quick.pair_due):
            timer(now=self.now)
        directing.direct_due(now=self.now)
        pool_bots.back_open_matches(self.spectators, now=self.now)
        arcade.run_due(now=self.now)

    def run_until(self, condition: Callable[[], bool], step: timedelta = TICK) -> None:
        give_up_at = self.now + LONGEST
        while not condition():
            if self.now > give_up_at:
                raise Stuck("The games did not end.")
            self.tick(step)

    def settle_and_claim(self) -> None:
        owed = Reward.objects.filter(unsettled_units__gt=0)
        self.run_until(lambda: not owed.filter(due_at__gt=self.now).exists(), timedelta(minutes=1))
        self._move_the_chains_clock()
        ordered = Claim.objects.filter(due_at__isnull=False, reward__held=False)
        while batches.is_anything_waiting(self.now) or ordered.exists():
            indexer.catch_up(self.deployment, now=self.now)
            settling.settle(self.deployment, now=self.now)
            if problem := Bridge.get_solo().settlement_problem or Bridge.get_solo().halted:
                raise Stuck(problem)
            if failed := ordered.exclude(problem="").first():
                raise Stuck(failed.problem)
        self.claimed_units += sum(Claim.objects.filter(due_at=None).values_list("reward__units", flat=True))
        for winner in Player.objects.filter(pk__in=Reward.objects.values("player")):
            self.claimed_units += wallets.claim(self.deployment, winner)
        indexer.catch_up(self.deployment, now=self.now)

    def _move_the_chains_clock(self) -> None:
        seconds, self._chain_now = int((self.now - self._chain_now).total_seconds()), self.now
        self.deployment.chain.web3.manager.request_blocking("evm_increaseTime", [seconds])  # type: ignore[arg-type]


def _play_alone(*, now: datetime) -> None:
    runs = Run.objects.filter(due_at__isnull=False, game__mode=Mode.HIGH_SCORE, game__started_at__lt=now)
    for run in runs.select_related("player__bot", "game__edition").defer("game__edition__picture_ids"):
        assert run.player is not None
        play_until(run, run.player.bot.skill, now=now)
