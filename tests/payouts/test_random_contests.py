"""Random contests of every format, with random holds, voids, bans, halts, cancellations and outages.

Bots play them through the real timers, and always turn up. What each player should end with is worked out
here from the public records, the rules in the docs and the list of who was voided.
SEEDS=200 tries more of them than the usual run.
"""

import json
import os
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from uuid import uuid4

import pytest
from django.db.models import Sum

from core.refusals import Refusal
from engine import contests
from engine.fairplay.models import Hold
from engine.models import Bot, Outage, Payout, Prize, Record
from engine.review import banning, deciding
from engine.rules import Skill
from fifsite.games import GAMES
from game.highscore.models import Entry
from game.potato import hosting
from game.potato.models import Table
from game.rules.bot import HABITS
from ops.verifying import modes
from players.models import Player
from pools.models import Bet, Pool
from rooms import closing, joining
from rooms.models import Room
from rounds import bots as daily_bots
from rounds import days
from rounds.models import Play, Round
from tests.payouts.conftest import person, script
from tournaments import history, intervening, verifying
from tournaments.models import Event, Fee, Slot
from wallet.amounts import UNIT
from wallet.models import Account, Bridge, Kind, Stake, Transfer

TICKETS = 40
SEEDS = int(os.environ.get("SEEDS", "8"))


def in_proportion(units, weights):
    return {name: Fraction(units * weight, sum(weights.values())) for name, weight in weights.items()}


class Contest:
    """`net` gives each player's prizes less what the contest has cost them."""

    fields = (2,)

    def __init__(self, ground, chance, skills):
        self.ground, self.chance, self.skills = ground, chance, skills
        self.players = [self.bot() for _ in range(chance.choice(self.fields))]
        self.begin()

    def bot(self):
        player = self.ground.arena.player(TICKETS)
        Bot.objects.create(player=player, strength="hard")
        is_script = self.chance.random() < 0.3
        self.skills[player.pk] = (
            script(self.chance.randint(21, 24)) if is_script else person(self.chance.randint(9, 13))
        )
        return player

    @property
    def now(self):
        return self.ground.clock.now

    def tick(self):
        """What the players do by themselves."""

    def voided(self, contest):
        return {
            hold.player.wallet.address
            for hold in Hold.objects.filter(contest=contest, status__in=Hold.VOIDED)
        }

    def first_place_takes(self, pot_units, places, contest):
        standing = {
            address: place for address, place in places.items() if address not in self.voided(contest)
        }
        return in_proportion(
            pot_units, {address: 1 for address in standing if standing[address] == min(standing.values())}
        )


class Duel(Contest):
    def begin(self):
        self.room = self.ground.open_room(self.players, tickets=2, duration_s=30)

    def cancel(self):
        closing.stop(room_id=self.room.pk, staff=self.ground.referee, now=self.now)

    def is_over(self):
        return not Room.objects.filter(ended_at=None).exists()

    def net(self):
        self.room.refresh_from_db()
        if self.room.status != "finished":
            return {}
        record = json.loads(self.room.game.record.text)
        assert self.room.game.cut_ms is None or record["result"]["decided_ms"] <= self.room.game.cut_ms
        places = dict(
            zip((each["address"] for each in record["players"]), record["result"]["places"], strict=True)
        )
        won = self.first_place_takes(2 * UNIT * len(places), places, self.room.contest)
        return {address: won.get(address, 0) - 2 * UNIT for address in places}


class Multiplayer(Duel):
    fields = (3, 4, 6)


class Potato(Contest):
    fields = (2, 3)

    def begin(self):
        self.table = hosting.host(
            table_id=uuid4(), player=self.players[0], tickets=1, minting_s=30, now=self.now
        )
        for player in self.players:
            joining.join_room(room_id=self.table.pk, player=player, now=self.now)

    def cancel(self):
        closing.stop(room_id=self.table.pk, staff=self.ground.referee, now=self.now)

    def is_over(self):
        return Table.objects.get().is_over

    def net(self):
        if Table.objects.get().status != "finished":
            return {}
        record = json.loads(Record.objects.get().text)
        pairs = zip(record["players"], record["result"]["players"], strict=True)
        places = {player["address"]: tally["place"] for player, tally in pairs}
        won = self.first_place_takes(UNIT * len(places), places, self.table.contest)
        return {address: won.get(address, 0) - UNIT for address in places}


class HighScore(Contest):
    fields = (4, 5)

    def begin(self):
        self.waiting = list(self.players)

    def tick(self):
        if self.waiting and self.chance.random() < 0.6:
            with suppress(Refusal):  # Stakes are stopped, or the player is banned and has no tickets.
                self.ground.bank.start(self.waiting.pop(), self.chance.randint(1, 3))

    def cancel(self):
        """Staff cannot stop a run."""

    def is_over(self):
        return not self.waiting and not Entry.objects.filter(outcome="").exists()

    def net(self):
        """A voided run's pot goes to the first later run above the old record, or back to the pot."""
        net, entries = Counter(), list(Entry.objects.order_by("ended_at", "stake"))
        results = [json.loads(entry.run.game.record.text)["result"] for entry in entries]
        for entry, result in zip(entries, results, strict=True):
            assert result["tickets_opened"] == (result["outcome"] != "void")
            net[entry.stake.address] -= result["tickets_opened"] * UNIT
        void_at = dict(Hold.objects.filter(status__in=Hold.VOIDED).values_list("player", "decided_at"))
        pots = [result["prize_units"] for result in results]
        for number, entry in sorted(enumerate(entries), key=lambda each: self.void_order(each[1])):
            if entry.run.player_id not in void_at:
                net[entry.stake.address] += pots[number]
                continue
            for later in range(number + 1, len(entries)):
                other, result = entries[later], results[later]
                is_above = result["outcome"] == "won" or (
                    result["outcome"] == "lost" and other.run.result.score > results[number]["record_to_beat"]
                )
                was_judged = self.judged_at[other.pk] <= void_at[entry.run.player_id]
                if is_above and was_judged and self.void_order(other) > self.void_order(entry):
                    pots[later] += pots[number]
                    break
        return net

    def void_order(self, entry):
        """The voided in the order of those decisions, and then the others."""
        hold = Hold.objects.filter(player=entry.run.player, status__in=Hold.VOIDED).first()
        return (0, hold.decided_at, hold.pk) if hold else (1,)

    @property
    def judged_at(self):
        returned = Transfer.objects.filter(key__endswith=":spend").values_list("key", "created_at")
        times = {key.split(":")[1]: at for key, at in returned}
        return {entry.pk: times.get(str(entry.pk), self.now) for entry in Entry.objects.all()}


class Daily(Contest):
    fields = (3, 12)

    def begin(self):
        self.day = days.current("pictures", now=self.now)
        Round.objects.update(closes_at=self.now + (self.day.closes_at - self.now) / 1000)
        contests.wake(self.day.contest, at=self.now)
        for player in self.players:
            days.buy(game_key="pictures", number=1, player=player, tickets=1, once=uuid4(), now=self.now)

    def tick(self):
        for player in self.players:
            if self.chance.random() < 0.25 and days.current("pictures", now=self.now).number == 1:
                with suppress(Refusal):
                    daily_bots.take_a_turn(player, "pictures", now=self.now)

    def cancel(self):
        days.close_now(round_id=self.day.pk, staff=self.ground.referee, now=self.now)

    def is_over(self):
        return Round.objects.get(number=1).paid_at is not None

    def check_plays(self):
        day = Round.objects.get(number=1)
        if day.closed_early or Outage.objects.filter(began_at__lt=day.closes_at):
            for player in self.players:
                used = Play.objects.filter(entry__player=player, outcome="counted").count()
                left = player.daily_entries.filter(round__number__gt=1).order_by("round").first()
                assert used + (left.plays_left if left else 0) == 10 * player.stakes.count()

    def net(self):
        day = Round.objects.get(number=1)
        ranked = json.loads(day.record.text)["players"] if day.record else []
        standing = [each for each in ranked if each["address"] not in self.voided(day.contest)]
        won = in_proportion(day.pot_units, {each["address"]: each["total"] for each in standing[:10]})
        return {
            each.wallet.address: won.get(each.wallet.address, 0) - UNIT * each.stakes.count()
            for each in self.players
        }


class Knockout(Contest):
    fields, terms = (2, 4, 5), {}

    def begin(self):
        self.event = self.ground.arena.create(places=len(self.players), starts_s=(10,), **self.terms)
        for player in self.players:
            self.ground.arena.subscribe(self.event, player)

    def cancel(self):
        live = Room.objects.filter(ended_at=None).first()
        match self.chance.choice(["event", "player", "room"]):
            case "event":
                intervening.cancel(event_id=self.event.pk, now=self.now)
            case "player":
                intervening.disqualify(
                    event_id=self.event.pk, player=self.chance.choice(self.players), now=self.now
                )
            case "room" if live:
                closing.stop(room_id=live.pk, staff=self.ground.referee, now=self.now)

    def is_over(self):
        return Event.objects.get().is_decided

    def net(self):
        event, net, tour_units = Event.objects.get(), Counter(), 0
        assert event.ended_at
        assert not Slot.objects.filter(outcome__in=["absent", "unpaid"], subscription__player__is_active=True)
        addresses = {each.pk: each.address for each in event.subscriptions.all()}
        scores = Counter()
        for tournament in event.tournaments.filter(status="finished"):
            record = json.loads((tournament.record or event.record).text)
            stated = record["tournaments"][tournament.number - 1]
            for side in (side for match in stated["matches"] for side in match["players"]):
                net[stated["seeds"][side["seed"] - 1]] -= side["fee_units"]
                scores[stated["seeds"][side["seed"] - 1]] += side["score"]
            fees_units = Fee.objects.filter(slot__match__tournament=tournament).count() * UNIT
            tour_units += (share := fees_units * event.tour_percent // 100)
            voided = {
                hold.player.wallet.address for hold in tournament.payout.holds.filter(status__in=Hold.VOIDED)
            }
            ranked = [
                addresses[tournament.seeding[seed - 1]]
                for seed in event.style.ranking(history.of(tournament))
            ]
            standing = [each for each in ranked if each not in voided and each not in record["disqualified"]]
            podium = sum(side["outcome"] == "won" for side in stated["matches"][-1]["players"])
            net.update(
                in_proportion(fees_units - share, dict(zip(standing[:podium], (50, 30, 20), strict=False)))
            )
        if event.payout:
            barred = json.loads(event.record.text)["disqualified"]
            places = {address: -scores[address] for address in addresses.values() if address not in barred}
            net.update(self.first_place_takes(tour_units, places, event.contest))
        return net


class Groups(Knockout):
    fields, terms = (6,), {"format": "groups"}


class Heats(Knockout):
    fields, terms = (4, 5, 10), {"format": "heats"}


class Tour(Knockout):
    fields = (2, 3)

    def begin(self):
        self.event = self.ground.arena.create(places=len(self.players), starts_s=(10, 100), tour_percent=30)
        for player in self.players:
            self.ground.arena.subscribe(self.event, player)


class Pools(Knockout):
    fields = (2, 4)

    def begin(self):
        super().begin()
        self.bettors = [self.bot() for _ in range(4)]

    def tick(self):
        for room in Room.objects.filter(status="full"):
            for player in self.bettors:
                with suppress(Refusal):
                    name = self.chance.choice(room.seats.all()).player.username
                    self.ground.bet(room, name, self.chance.randint(1, 3), player)

    def net(self):
        net = super().net()
        for pool in Pool.objects.all():
            decided = Hold.objects.filter(contest=pool.contest).exclude(status="released")
            if pool.winner is None or decided.filter(prize=None).exists():
                continue
            bets = {bet.stake.address: bet for bet in Bet.objects.filter(pool=pool)}
            right = {address: bet.stake.units for address, bet in bets.items() if bet.seat == pool.winner}
            wrong = {address: bet.stake.units for address, bet in bets.items() if address not in right}
            if right and wrong:
                net.subtract(wrong)
                for address, units in in_proportion(sum(wrong.values()), right).items():
                    is_void = address in self.voided(pool.contest)
                    net.update(in_proportion(units, wrong) if is_void else {address: units})
        return net


def decide_one(ground, chance):
    if holds := list(Hold.objects.filter(status="held").order_by("pk")):
        status = chance.choice(["released", "void", "void", "banned", "cancelled"])
        deciding.decide(
            hold_id=chance.choice(holds).pk,
            status=status,
            staff=ground.referee,
            why="Seen.",
            now=ground.clock.now,
        )


def hold_one(ground, chance):
    if prizes := list(Prize.objects.filter(status="won").order_by("pk")):
        deciding.hold_prize(prize_id=chance.choice(prizes).pk, staff=ground.referee, now=ground.clock.now)


def disturb(contest, ground, chance):
    kinds = {"halt": 3, "resume": 3, "outage": 4, "ban": 1, "cancel": 1, "hold": 6, "decide": 6}
    with suppress(Refusal):
        match chance.choices(list(kinds), kinds.values())[0]:
            case "halt":
                Bridge.note(
                    **chance.choice([{"halted": "A block is gone."}, {"paused": True}, {"breach": "Short."}])
                )
            case "resume":
                Bridge.note(halted="", paused=False, breach="")
            case "outage":
                ground.go_down(chance.choice([6, 6, 60, 200, 2 * 3600]))
            case "ban":
                banning.ban(Player.objects.get(pk=chance.choice(contest.players).pk), lambda: "Banned.")
            case "cancel":
                contest.cancel()
            case "hold":
                hold_one(ground, chance)
            case "decide":
                decide_one(ground, chance)


def held_by(*kinds):
    accounts = Account.objects.filter(kind__in=kinds).values_list("address")
    return Counter(dict(accounts.annotate(Sum("balance"))))


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.lengthy] * (seed > 0)) for seed in range(SEEDS)]
)
@pytest.mark.parametrize(
    "kind", [Duel, Multiplayer, Potato, HighScore, Daily, Knockout, Groups, Heats, Tour, Pools]
)
def test_the_payout_is_that_of_the_ranking_without_the_voided_players(
    ground, monkeypatch, tmp_path, kind, seed
):
    chance, skills = Random(f"{kind.__name__}:{seed}"), dict(HABITS)
    for module in ("game.rules.bot", "game.potato.adapter"):
        monkeypatch.setattr(f"{module}.HABITS", skills)
    monkeypatch.setattr(Bot, "skill", property(lambda bot: Skill(bot.pk, skills[bot.pk].last_level)))
    Bridge.get_solo()
    contest = kind(ground, chance, skills)
    for _ in range(400):
        if contest.is_over():
            break
        contest.tick()
        if chance.random() < 0.3:
            disturb(contest, ground, chance)
        is_paused = Event.objects.exclude(resumes_at=None).exists()
        ground.wait(300 if is_paused and not ground.arena.rooms else 8)
    assert contest.is_over()
    if kind is Daily:
        contest.check_plays()
    for _ in range(chance.randint(0, 8)):
        with suppress(Refusal):
            chance.choice([hold_one, decide_one])(ground, chance)
        ground.wait(10)
    while Hold.objects.filter(status="held").exists() or Payout.objects.exclude(status="done").exists():
        ground.wait(31 * 86_400)
        ground.wait(10)
    ground.wait(10)

    expected, has = contest.net(), held_by(Kind.TICKETS, Kind.REWARDS)
    for player in ground.arena.players:
        address = player.wallet.address
        assert abs(has[address] - TICKETS * UNIT - expected.get(address, 0)) <= 12, player
    assert not Stake.objects.filter(spent_units=None).exists()
    pots = Account.objects.filter(kind__in=[Kind.POT, Kind.FEES], balance__gt=0)
    assert {pot.label for pot in pots} <= {"highscore", "daily"}
    assert has.total() + sum(pot.balance for pot in pots) == ground.arena.bought_units

    for record in Record.objects.exclude(game=None):
        modes.verify(json.loads(record.text), GAMES)
        (tmp_path / f"{record.game.uid}.json").write_text(record.text)
    for record in (json.loads(each.text) for each in Record.objects.filter(game=None)):
        check = partial(modes.verify, packages=GAMES)
        verifying.verify(record, tmp_path, check) if verifying.is_event(record) else check(record)
