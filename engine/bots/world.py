"""A site with no browsers and no workers, whose clock moves when it is told to."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from core import deadlines
from engine.bots import hiring
from engine.models import Bot, Heartbeat, Strength
from engine.outages import heartbeat
from players.models import Player
from wallet.amounts import UNIT
from wallet.bridge import batches, indexer, settling
from wallet.chain.deployment import Deployment
from wallet.models import Bridge, Claim, Reward
from wallet.practice import wallets

ROUNDS = 2  # of each scenario
TICK = timedelta(seconds=5)
MAX_SPAN = timedelta(days=3)


class Stuck(Exception):
    pass


class World:
    def __init__(self, deployment: Deployment, chance: Random, game_key: str) -> None:
        self.deployment, self.chance, self.game_key = deployment, chance, game_key
        self.began_at = self.now = self._chain_now = timezone.now()
        self.claimed_units = 0
        self.figures: dict[str, int] = {}  # what a scenario adds to the report
        self.each_tick: list[Callable[[], None]] = []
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
        deadlines.work_until_idle(now=self.now)
        for act in self.each_tick:
            act()

    def run_until(self, condition: Callable[[], bool], step: timedelta = TICK) -> None:
        give_up_at = self.now + MAX_SPAN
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
