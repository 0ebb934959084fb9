"""Nobody loses a stake, a match or a play to a halt or an outage."""

import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.db import connection

from core import locks
from engine.models import Outage, Record
from engine.outages import reachability
from engine.runs import log
from fifsite.games import GAMES
from game import rules
from game.highscore.models import POT
from game.potato.models import Table
from ops.verifying import modes
from rooms.models import Room
from tests.arcade.conftest import Arcade
from tests.payouts.conftest import person
from tests.tournaments.conftest import ABSENT
from tournaments.models import Event, Slot
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Bridge

HOUR_S = 3600


def halt(why="The node's chain no longer has block 1."):
    Bridge.get_solo()
    Bridge.note(halted=why)


def told(player):
    return " ".join(player.notifications.values_list("text", flat=True))


class TestAHalt:
    @pytest.mark.parametrize(("purse", "pot"), [(20, 12), (2, 11)])
    def test_decides_no_match_even_for_a_finalist_who_cannot_buy_tickets(self, ground, purse, pot):
        event = ground.arena.started([20, purse, 20, 20, 20, 20, 20])
        halt()
        ground.arena.play_out(event, lambda seed: 3 if seed == 2 else 0)
        assert ground.paid == {"p2": pot}

    def test_costs_no_fee_for_a_room_that_nobody_could_join(self, ground):
        room = ground.open_room([ground.arena.player(1)])
        halt()
        ground.wait(62)
        assert (Room.objects.get(pk=room.pk).status, ground.arena.tickets) == ("lapsed", [1])


class TestANodeThatIsDown:
    def last_answers(self, ground):
        Bridge.get_solo()
        Bridge.note(caught_up_at=ground.clock.now)

    @pytest.mark.parametrize(("purse", "pot"), [(20, 12), (2, 11)])
    def test_decides_no_match_and_those_who_have_tickets_still_pay(self, ground, purse, pot):
        event = ground.arena.started([20, purse, 20, 20, 20, 20, 20])
        self.last_answers(ground)
        ground.arena.play_out(event, lambda seed: 3 if seed == 2 else 0)
        assert ground.paid == {"p2": pot}

    @pytest.mark.parametrize(("down_s", "paid"), [(9, {"p2": 13}), (11, {"p1": 13})])
    def test_frees_a_called_player_but_not_within_a_few_seconds(self, ground, down_s, paid):
        ground.arena.started([2] + [20] * 7)
        for _ in range(2):
            ground.arena.play(lambda seed: int(seed == 1))
        self.last_answers(ground)
        ground.wait(down_s)
        Bridge.note(caught_up_at=ground.clock.now + timedelta(hours=1))  # It answers from here on.
        ground.arena.play(lambda seed: int(seed == 1))
        assert ground.paid == paid

    def test_stops_no_stake_and_costs_no_fee_for_a_room_that_nobody_joined(self, ground):
        self.last_answers(ground)
        ground.wait(60)
        room = ground.open_room([ground.arena.player(1)])
        ground.wait(62)
        assert (Room.objects.get(pk=room.pk).status, ground.arena.tickets) == ("lapsed", [1])


class TestAnEmptyAdvance:
    @pytest.fixture
    def final(self, ground):
        ground.arena.started([2] + [20] * 7)
        for _ in range(2):
            ground.arena.play(lambda seed: int(seed == 1))
        (room,) = ground.arena.rooms
        poor = ground.arena.players[0]
        assert "your match is waiting" in told(poor)
        for page in (room.event_page, room.get_absolute_url()):
            assert "not paid for yet" in ground.visit(poor, page)
        assert "Buy tickets first" in ground.visit(poor, f"{room.get_absolute_url()}ready/", {})
        return room

    def test_can_be_filled_until_the_deadline(self, ground, final):
        ground.wait(28)
        ground.arena.buy(ground.arena.players[0], 1)
        ground.wait(1)
        ground.arena.play(lambda seed: int(seed == 1))
        assert ground.paid == {"p1": 14}

    def test_otherwise_forfeits_at_no_cost(self, ground, final):
        ground.arena.play()
        assert (ground.paid, Slot.objects.filter(outcome="unpaid").count()) == ({"p2": 13}, 1)
        assert "It cost you nothing" in ground.visit(ground.arena.players[0], final.get_absolute_url())


class TestAnEvent:
    @pytest.fixture
    def event(self, ground):
        """Its semi-finals are called."""
        event = ground.arena.started(8, tickets=5)
        ground.arena.play(lambda seed: int(seed <= 4))
        return event

    @pytest.mark.postgresql
    def test_waits_15_minutes_after_an_outage_of_over_two(self, ground, event):
        ground.go_down(121)
        ground.wait(0)
        assert "It goes on in 15 minutes" in told(ground.arena.players[0])
        assert "It goes on in" in ground.visit(ground.arena.players[0], event.get_absolute_url())
        ground.wait(899)
        assert ground.arena.called == []
        ground.wait(1)
        assert ground.arena.called == [[1, 4], [2, 3]]
        ground.arena.play_out(event, lambda seed: int(seed == 1))
        assert ground.paid == {"p1": 70}

    def test_goes_straight_on_after_a_shorter_one(self, ground, event):
        ground.go_down(120)
        ground.wait(0)
        assert ground.arena.called == [[1, 4], [2, 3]]

    def test_is_cancelled_with_refunds_after_over_an_hour(self, ground, event):
        ground.go_down(HOUR_S + 1)
        ground.arena.play_out(event, lambda seed: 0 if seed == 4 else ABSENT)
        assert (event.cause, ground.paid, ground.arena.tickets) == ("outage", {}, [20] * 8)

    @pytest.mark.parametrize(("down_s", "status"), [(200, "open"), (2 * HOUR_S, "cancelled")])
    def test_does_not_start_right_after_a_long_outage(self, ground, down_s, status):
        event = ground.arena.create()
        for _ in range(2):
            ground.arena.subscribe(event, ground.arena.player())
        ground.go_down(down_s)
        ground.wait(0)
        ground.wait(899)
        assert Event.objects.get().status == status

    def test_a_far_start_is_left_alone(self, ground):
        event = ground.arena.create(starts_s=[24 * HOUR_S])
        ground.go_down(2 * HOUR_S)
        ground.wait(0)
        assert Event.objects.values_list("status", "starts_at").get() == ("open", event.starts_at)

    @pytest.mark.parametrize("down_s", [121, 2 * HOUR_S])
    def test_a_tour_match_that_was_won_before_the_gap_stands(self, ground, down_s):
        ground.arena.started(2, starts_s=(60, 24 * HOUR_S), duration_s=300)
        (room,) = ground.arena.rooms
        runs = ground.begin(room)
        ground.write(runs["p1"], person(1900), 15_000)
        ground.quit(runs["p2"], 3000)
        ground.wait(25)
        ground.go_down(down_s)
        ground.wait()
        record = json.loads(Record.objects.get(game=room.game).text)
        assert (ground.paid, record["result"]["outage_ms"]) == ({"p1": 2}, 20_000)
        assert "won by player 1" in modes.verify(record, GAMES)


class TestThoseWhoWereWaiting:
    def test_a_room_is_cancelled_with_no_fee_after_a_long_outage(self, ground):
        ground.open_room([ground.arena.player(1), ground.arena.player(1)])
        ground.go_down(121)
        ground.wait(0)
        assert ground.arena.tickets == [1, 1]
        assert "The site was down. Your whole stake came back" in told(ground.arena.players[0])

    def test_so_is_a_table(self, ground):
        arcade = Arcade(ground.bank, [ground.arena.player(2), ground.arena.player(2)])
        table = arcade.host()
        for player in range(2):
            arcade.buy_hands(table, player)
        ground.go_down(121)
        ground.wait(0)
        assert (Table.objects.get().reason, ground.arena.tickets) == ("outage", [2, 2])


class TestHighScore:
    @pytest.mark.parametrize(("moves_ms", "opened"), [(0, 1), (2000, 2)])
    def test_a_run_ends_when_a_whole_ticket_passes_without_a_move(self, ground, moves_ms, opened):
        run = ground.bank.start(ground.arena.player(10), 10)
        ground.arena.stay_up(moves_ms / 1000)
        if moves_ms:
            ground.bank.move(run, "find")
        ground.wait(40 * 60)
        run.entry.refresh_from_db()
        assert (run.entry.outcome, run.entry.opened, ground.arena.tickets) == ("lost", opened, [10 - opened])
        assert "lost" in modes.verify(json.loads(Record.objects.get().text), GAMES)

    def test_a_move_in_the_tickets_last_life_keeps_the_run_going(self, ground):
        run = ground.bank.start(ground.arena.player(2), 2)
        state = log.read(run).state
        third = rules.advance(state, rules.advance(state, state.current.deadline_ms).current.deadline_ms)
        ground.wait(third.current.deadline_ms / 1000 - 1)
        ground.bank.move(run, "find")
        ground.wait(5)
        run.refresh_from_db()
        assert not run.is_sealed

    @pytest.mark.parametrize("down_s", [121, HOUR_S])
    def test_a_run_that_was_past_the_record_wins_and_the_gap_opens_no_ticket(self, ground, down_s):
        ground.high_score(ground.arena.player(1), person(9))
        run = ground.bank.start(ground.arena.player(10), 10)
        ground.write(run, person(1900), 10_000)
        ground.wait(10)
        ground.go_down(down_s)
        ground.wait()
        assert (ground.paid, ground.arena.tickets[1], books.balance(POT)) == ({"p2": 1}, 9, UNIT)


class TestDailyPlays:
    @pytest.mark.parametrize(
        ("before_close_s", "down_s", "carried"),
        [(80_000, 79_990, True), (5 * HOUR_S, 121, True), (600, 6, True), (5 * HOUR_S, 6, False)],
    )
    def test_carry_over_after_a_long_or_a_late_outage(self, ground, before_close_s, down_s, carried):
        arcade = ground.daily([person()])
        closes_at = arcade.today.closes_at
        ground.wait((closes_at - ground.clock.now).total_seconds() - before_close_s)
        ground.go_down(down_s)
        ground.wait((closes_at - ground.clock.now + timedelta(seconds=2)).total_seconds())
        assert list(arcade.today.entries.values_list("plays_left", flat=True)) == [9] * carried

    def test_carry_over_when_staff_close_the_round(self, ground):
        arcade = ground.daily([person()])
        ground.act("rounds/round", "close_now", arcade.today.pk)
        ground.wait()
        assert arcade.today.entries.get().plays_left == 9
        assert "9 unused plays have moved" in told(arcade.players[0])


def test_no_contest_replays_a_run_while_it_holds_a_player_or_a_pot(ground, monkeypatch):
    """A lock is held from its taking to the end of the service's outermost transaction."""
    outside, apply, replays, locked_in = len(connection.atomic_blocks), rules.moves.apply, [], []

    def take(level, *names, shared=False):
        if level is not locks.Level.GAME:
            locked_in.append(connection.atomic_blocks[outside])

    def watched(state, move):
        is_locked = any(block in locked_in for block in connection.atomic_blocks[outside : outside + 1])
        replays.append(is_locked and move.kind != "close")
        return apply(state, move)

    monkeypatch.setattr(locks, "take", take)
    for module in (rules, rules.moves):
        monkeypatch.setattr(module, "apply", watched)
    ground.duel(person(14), person(9))
    ground.high_score(ground.arena.player(1), person(14))
    arcade = ground.daily([person(14), person(15)])
    ground.wait((arcade.today.closes_at - ground.clock.now).total_seconds() + 2)
    assert (len(replays) > 100, bool(locked_in), any(replays)) == (True, True, False)


class TestReachability:
    @pytest.fixture
    def proxy(self, ground, settings):
        """Stands for the proxy at the site's public address."""

        class Proxy(BaseHTTPRequestHandler):
            answer = 200, b"ok\n"

            def do_GET(self):
                self.send_response(self.answer[0] if self.path == "/livez" else 404)
                self.end_headers()
                self.wfile.write(self.answer[1])

        with HTTPServer(("127.0.0.1", 0), Proxy) as server:
            Thread(target=server.serve_forever, args=[0.01]).start()
            settings.SITE_URL = f"http://127.0.0.1:{server.server_port}"
            yield Proxy
            server.shutdown()

    def run_for(self, ground, seconds):
        for _ in range(seconds):
            ground.clock.move(seconds=1)
            reachability.watch_once_reached()
            reachability.beat_if_reachable()

    @pytest.mark.parametrize("answer", [(502, b""), (200, b"Back soon")])
    @pytest.mark.parametrize(("down_s", "tickets"), [(10, 0), (120, 10)])
    def test_being_unreachable_pauses_a_run_or_returns_its_tickets(
        self, ground, proxy, answer, down_s, tickets
    ):
        self.run_for(ground, 2)
        ground.bank.start(ground.arena.player(10), 10)
        proxy.answer = answer
        ground.clock.move(seconds=down_s - 2)
        self.run_for(ground, 2)
        proxy.answer = 200, b"ok\n"
        self.run_for(ground, 2)
        ground.wait()
        assert (Outage.objects.get().length.seconds, ground.arena.tickets) == (down_s + 1, [tickets])

    def test_an_address_that_was_never_reached_is_not_watched(self, ground, proxy):
        proxy.answer = 502, b""
        self.run_for(ground, 10)
        proxy.answer = 200, b"ok\n"
        self.run_for(ground, 2)
        assert not Outage.objects.exists()
