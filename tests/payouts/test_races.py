"""Staff, players and workers at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Event

import pytest
from django.db import connection
from django.db.models import Sum

from core import deadlines
from core.refusals import Refusal
from engine import contests
from engine.fairplay.models import Hold
from engine.models import Prize
from engine.review import deciding
from progress import chores
from tests.payouts.conftest import Arcade, person, script
from tests.wallet.pots import at_once
from wallet.amounts import UNIT
from wallet.models import Account, Kind, Stake

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def decide(ground, hold, status):
    return deciding.decide(
        hold_id=hold.pk, status=status, staff=ground.referee, why="Seen.", now=ground.clock.now
    )


def test_of_opposite_decisions_on_a_hold_one_stands(ground):
    ground.duel(script(), person())
    hold = Hold.objects.get()
    outcomes = at_once(lambda n: decide(ground, hold, ["void", "released"][n % 2]), 4)
    (made,) = [each for each in outcomes if not isinstance(each, Refusal)]
    assert ground.paid == {"p2" if made.is_void else "p1": 2}


def test_a_prize_is_held_once(ground):
    ground.duel(person(12), person(9))
    terms = {"prize_id": Prize.objects.get().pk, "staff": ground.referee, "now": ground.clock.now}
    outcomes = at_once(lambda _: deciding.hold_prize(**terms), 3)
    assert (sum(isinstance(each, Refusal) for each in outcomes), Hold.objects.count()) == (2, 1)


def test_two_voids_and_two_workers_share_a_tournaments_pot_once(ground):
    ground.arena.started(5, format="heats", tickets=2, duration_s=60)
    ground.play(p1=script(30), p2=script(), p3=person(12), p4=person(11), p5=person(10))
    holds = list(Hold.objects.all())

    def act(n):
        if n < 2:
            decide(ground, holds[n], "void")
        else:
            deadlines.work_until_idle(now=ground.clock.now)

    assert at_once(act, 4) == [None] * 4
    ground.wait(10)
    assert ground.paid == {"p3": 5, "p4": 3, "p5": 2}
    ground.arena.assert_all_accounted_for()


def deadlocks():
    if connection.vendor != "postgresql":
        return 0
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()")
        return cursor.fetchone()[0]


@pytest.mark.only_postgresql
def test_an_open_closing_transaction_holds_up_no_unrelated_game(ground):
    players = [ground.arena.player(1) for _ in range(4)]
    slow = ground.open_room(players[:2])
    runs = ground.begin(slow)
    ground.write(runs["p1"], person(12))
    ground.quit(runs["p2"], 0)
    ground.arena.stay_up(30)
    has_paid, may_commit = Event(), Event()

    def hold_open(room, **signal):
        if room.pk == slow.pk:
            has_paid.set()
            assert may_commit.wait(60)

    def close_slowly():
        try:
            deadlines.work("room")
        finally:
            connection.close()

    contests.room_ended.connect(hold_open)
    with ThreadPoolExecutor(1) as thread:
        closing_slowly = thread.submit(close_slowly)
        try:
            assert has_paid.wait(60)
            with connection.cursor() as cursor:
                cursor.execute("SET statement_timeout = '2s'")  # Any wait for a lock fails.
            runs = ground.begin(ground.open_room(players[2:]))
            ground.write(runs["p3"], person(9))
            ground.quit(runs["p4"], 0)
            ground.arena.stay_up(9)  # Within the other's lease.
            deadlines.work("room")
            assert ground.paid == {"p3": 2}
        finally:
            may_commit.set()
            contests.room_ended.disconnect(hold_open)
            connection.close()
        closing_slowly.result()
    assert ground.paid == {"p1": 2, "p3": 2}


@pytest.mark.lengthy
def test_four_workers_end_a_crowd_of_contests_and_pay_each_once(ground):
    """The same players are in a tournament, a daily round and High Score, and each step is called by all."""
    event = ground.arena.started(8, duration_s=60)
    arcade, before = Arcade(ground.bank, ground.arena.players), deadlocks()

    def race(seconds):
        ground.arena.stay_up(seconds)
        due = list(deadlines.overdue(ground.clock.now + deadlines.SOON).values_list("kind", "key").distinct())

        def work(number):
            for kind, key in Random(number).sample(due, len(due)):
                deadlines.KINDS[kind].step(key, ground.clock.now)
            deadlines.work_until_idle(now=ground.clock.now)
            chores.catch_up(ground.clock.now)

        assert at_once(work, 4) == [None] * 4

    while rooms := ground.arena.rooms:
        for room in rooms:
            for name, run in ground.begin(room).items():
                ground.write(run, person(8 + int(name[1:])))
        race(70)
    for number in range(8):
        arcade.buy_plays(number)
        ground.write(arcade.begin_play(number), person(9 + number), 59_000)
    race(65)
    for number, player in enumerate(ground.arena.players):
        ground.write(ground.bank.start(player), person(9 + number))
    race((arcade.today.closes_at - ground.clock.now).total_seconds() + 2)

    event.refresh_from_db()
    assert (bool(event.ended_at), deadlocks()) == (True, before)
    won = dict(Prize.objects.values_list("mode").annotate(Sum("units")))
    assert (won["tournament"], won["daily"]) == (14 * UNIT, pytest.approx(8 * UNIT, abs=8))
    held = Account.objects.filter(kind__in=[Kind.TICKETS, Kind.REWARDS, Kind.POT]).aggregate(
        units=Sum("balance")
    )
    assert (held["units"], Stake.objects.filter(spent_units=None).count()) == (ground.arena.bought_units, 0)


def test_one_ticket_is_staked_once_whatever_asks_for_it(ground):
    player, before = ground.arena.player(1), deadlocks()
    arcade, event = Arcade(ground.bank, [player]), ground.arena.create(places=2)
    assert arcade.today
    ways = [
        lambda: ground.open_room([player]),
        lambda: ground.bank.start(player),
        lambda: arcade.buy_plays(0),
        lambda: ground.arena.subscribe(event, player),
    ]
    outcomes = at_once(lambda number: ways[number](), 4)
    assert [type(each) for each in outcomes if isinstance(each, Exception)] == [Refusal] * 3
    assert (ground.arena.tickets, Stake.objects.count(), deadlocks()) == ([0], 1, before)
