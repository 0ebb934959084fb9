import json
from datetime import timedelta

import pytest
from django.test import Client

from core import parts
from core.refusals import Refusal
from engine.models import Engagement, Prize, Rating, Record
from engine.runs import log
from engine.sockets.live import LiveLog
from game import rules
from game.rules.adapter import to_log
from progress import inventory
from progress.models import Kit
from rooms import closing, joining, quick, rematch, standings
from rooms.models import Room, RoomSettings, Seeker
from tests.contracts.economy import KEYS
from tests.game.playing import find, store
from wallet.amounts import UNIT
from wallet.ledger import books


def prizes():
    return list(Prize.objects.order_by("player").values_list("player", "units"))


@pytest.mark.postgresql
def test_a_duel_pays_both_stakes_less_the_fee_once_its_reclaim_delay_is_over(hall, bank):
    room = hall.finished_duel(tickets=2, wait_s=60)
    first, second, _ = hall.players
    assert (prizes(), hall.tickets) == ([(first.pk, 4 * UNIT)], ["3", "3", "5"])
    assert [run.loadout["lives"] for run in hall.runs(room)] == [6, 6]
    assert bytes(room.game.seed) == rules.game_seed(bytes(room.game.secret), [b"\1" * 16, b"\2" * 16])
    assert Rating.objects.get(player=first).points > 1500 > Rating.objects.get(player=second).points
    assert not Engagement.objects.exists()

    economy = bank.economy
    for seconds, claimable in ((58, 0), (1, 4 * UNIT)):
        bank.stay_up(seconds=seconds)
        bank.settle()
        assert economy.read(economy.game.winnings(KEYS.first.address))[0] == claimable
    economy.send(economy.game.claim(KEYS.first.address), KEYS.first)
    assert economy.balances(economy.token, KEYS.first) == [3_672_000]


def test_a_match_that_nobody_plays_ends_by_itself_in_a_tie_that_splits_the_pot(hall):
    room = hall.open(size=3, duration_s=30, reclaim_s=0)
    hall.join(room, 1)
    hall.join(room, 2)
    assert [hall.wait(room, seconds) for seconds in (0, 35, 1)] == ["playing", "playing", "finished"]
    assert [units for _, units in prizes()] == [UNIT] * 3


def test_a_quitter_is_free_to_play_elsewhere_and_is_passed_by_a_find_that_nobody_announces(hall):
    room, first, second = hall.duel()
    hall.move(first, "quit")
    assert hall.wait(room) == "playing"
    hall.open(0)
    hall.move(second, "find")
    assert (hall.wait(room), prizes()) == ("finished", [(hall.players[1].pk, 2 * UNIT)])
    assert Engagement.objects.get().player == hall.players[0]


@pytest.mark.parametrize("lands", ["before the seal", "after the seal"])
def test_a_move_stamped_before_the_end_and_committed_late_is_in_both_payout_and_record_or_in_neither(
    hall, monkeypatch, lands
):
    room, first, second = hall.duel(duration_s=30)
    hall.move(first, "find", after_s=29.999)
    stored = log.read(second)
    late = to_log(find(rules.advance(stored.state, 29_990), 29_990))
    if lands == "before the seal":
        # The first attempt has read the logs without it, and meets it only when it seals them.
        assert log.append(second, stored, [late])
        stale, read = [stored], log.read_cached
        monkeypatch.setattr(
            log, "read_cached", lambda run: stale.pop() if run == second and stale else read(run)
        )
    hall.bank.stay_up(seconds=2)
    assert closing.close_if_over(room_id=room.pk, now=hall.clock.now)
    if lands == "after the seal":
        assert not log.append(second, stored, [late])

    record = json.loads(Record.objects.get().text)
    counted = lands == "before the seal"
    assert [move["kind"] for move in record["players"][1]["moves"]] == ["drop"] * counted + ["close"]
    scores = [player["result"]["score"] for player in record["players"]]
    assert (scores[1] > 0) == counted
    paid = [dict(prizes()).get(player.pk, 0) for player in hall.players[:2]]
    best = [score == max(scores) for score in scores]
    assert paid == record["result"]["prizes_units"] == [2 * UNIT * wins // sum(best) for wins in best]


class TestLapses:
    def test_when_nobody_comes_the_creator_pays_the_fee_that_the_room_was_opened_with(self, hall):
        room = hall.open(tickets=2)
        RoomSettings.objects.update(fee_per_mille=500)
        assert [hall.wait(room, seconds) for seconds in (299, 2)] == ["open", "lapsed"]
        assert (hall.tickets[0], books.balance(books.FEES)) == ("4.836", 164_000)

    def test_a_room_costs_no_fee_if_a_full_site_has_turned_its_joiner_away(self, hall, settings):
        room = hall.open()
        hall.open(creator=2)
        settings.MOST_LIVE_RUNS = 0
        with pytest.raises(Refusal, match="Every table"):
            hall.join(room, 1)
        assert (hall.wait(room, 301), hall.tickets) == ("lapsed", ["5", "5", "4.918"])

    def test_joining_leaves_30_seconds_and_only_the_unready_pay(self, hall):
        room = hall.open()
        hall.wait(room, 295)
        hall.join(room, 1)
        assert hall.wait(room, 29) == "full"
        hall.ready(room, 1)
        assert (hall.wait(room, 2), hall.tickets) == ("lapsed", ["4.918", "5", "5"])
        with pytest.raises(Refusal, match="too late"):
            hall.ready(room, 0)

    def test_in_a_room_that_never_fills_only_the_creator_pays(self, hall):
        room = hall.open(size=4)
        hall.join(room, 1)
        hall.join(room, 2)
        joining.leave_room(room_id=room.pk, player=hall.players[2], now=hall.clock.now)
        assert hall.tickets == ["4", "4", "5"]
        hall.join(room, 2)
        with pytest.raises(Refusal, match="no longer be cancelled"):
            joining.leave_room(room_id=room.pk, player=hall.players[0], now=hall.clock.now)
        assert (hall.wait(room, 301), hall.tickets) == ("lapsed", ["4.918", "5", "5"])

    def test_cancelling_an_empty_room_is_free(self, hall):
        room = hall.open()
        joining.leave_room(room_id=room.pk, player=hall.players[0], now=hall.clock.now)
        assert (hall.wait(room), hall.tickets[0]) == ("cancelled", "5")


class TestOutages:
    @pytest.mark.parametrize("seconds", [121, 900])
    def test_a_long_one_voids_a_live_match_with_every_stake_back(self, hall, seconds):
        room, first, _ = hall.duel()
        hall.move(first, "find")
        hall.go_down(seconds)
        assert (hall.wait(room), hall.tickets, prizes()) == ("void", ["5", "5", "5"], [])

    @pytest.mark.parametrize("seconds", [6, 120])
    def test_a_short_one_pauses_a_live_match_until_15_seconds_after_its_end(self, hall, seconds):
        room, first, _ = hall.duel(duration_s=30, tickets=5)
        hall.move(first, "find")
        hall.go_down(seconds)
        assert [hall.wait(room, each) for each in (15, 28, 1.25)] == ["playing", "playing", "finished"]
        assert (prizes(), room.reason) == ([(hall.players[0].pk, 10 * UNIT)], "duration")

    def test_a_match_decided_before_the_outage_stands(self, hall):
        room, first, second = hall.duel()
        hall.move(first, "find")
        hall.move(second, "quit")
        hall.go_down(900)
        assert hall.wait(room) == "finished"

    def test_a_waiting_deadline_moves_by_the_gap(self, hall):
        room = hall.open()
        hall.wait(room, 100)
        hall.go_down(100)
        assert [hall.wait(room, seconds) for seconds in (199, 2)] == ["open", "lapsed"]


def test_refusals_name_their_cause_and_charge_nothing(hall):
    def refused(message, service, *arguments, **terms):
        before = hall.tickets
        with pytest.raises(Refusal, match=message):
            service(*arguments, **terms)
        assert hall.tickets == before

    refused("0 to 100 tickets", hall.open, tickets=101)
    refused("3 to 50 seats", hall.open, size=51)
    refused("those offered", hall.open, duration_s=7)
    refused("need 6 and have 5", hall.open, tickets=6)
    lapsed = hall.open(2, wait_s=30)
    hall.bank.stay_up(seconds=30)
    refused("has closed", hall.join, lapsed, 1)
    room = hall.open()
    refused("your own room", hall.join, room, 0)
    refused("already in a game", hall.join, room, 2)
    refused("already in a game", hall.bank.start, hall.players[0])
    refused("Wait for an opponent", hall.ready, room, 0)
    assert hall.join(room, 1) == hall.join(room, 1)
    refused("is full", hall.join, room, 2)
    refused("no seat", hall.ready, room, 2)
    refused(
        "too late to leave", joining.leave_room, room_id=room.pk, player=hall.players[1], now=hall.clock.now
    )
    hall.ready(room, 0)
    hall.ready(room, 1)
    refused("already started", hall.join, room, 2)
    assert hall.open(id=room.pk) == room
    assert hall.tickets == ["4", "4", "4"]


class TestRematch:
    def accept(self, hall, room, player):
        return rematch.accept(room_id=room.pk, player=hall.players[player], now=hall.clock.now)

    def test_it_is_one_match_at_the_same_terms_even_from_two_tabs(self, hall):
        room = hall.finished_duel(tickets=2, duration_s=60)
        assert (self.accept(hall, room, 0), hall.tickets) == (None, ["3", "3", "5"])
        again = self.accept(hall, room, 1)
        assert self.accept(hall, room, 1) == self.accept(hall, room, 0) == again
        assert (again.status, again.duration_s, hall.tickets) == ("full", 60, ["1", "1", "5"])

    def test_an_old_offer_charges_nobody(self, hall):
        room = hall.finished_duel()
        self.accept(hall, room, 0)
        hall.bank.stay_up(minutes=2)
        assert self.accept(hall, room, 1) is None
        assert (hall.tickets, Room.objects.count()) == (["4", "4", "5"], 1)


class TestQuickMatch:
    def seek(self, hall, player, tickets=1):
        return quick.seek(
            player=hall.players[player], game_key=rules.KEY, tickets=tickets, now=hall.clock.now
        )

    def test_leaving_and_waiting_in_vain_are_free(self, hall):
        self.seek(hall, 0, tickets=2)
        self.seek(hall, 1)
        hall.wait()
        quick.stop_seeking(player=hall.players[1], now=hall.clock.now)
        assert hall.tickets == ["3", "5", "5"]
        hall.wait(seconds=180)
        assert (hall.tickets, Seeker.objects.count(), Engagement.objects.count()) == (["5", "5", "5"], 0, 0)

    def test_whoever_is_not_ready_waits_five_minutes_for_the_next(self, hall):
        self.seek(hall, 0)
        self.seek(hall, 1)
        hall.wait()
        room = Room.objects.get()
        hall.ready(room, 1)
        assert (hall.wait(room, 61), hall.tickets) == ("lapsed", ["4.918", "5", "5"])
        self.seek(hall, 1)
        with pytest.raises(Refusal, match=r"another in 5\sminutes"):
            self.seek(hall, 0)
        hall.bank.stay_up(minutes=5)
        assert self.seek(hall, 0).since == room.ended_at + timedelta(seconds=301)


def test_spectators_see_a_board_only_when_everyone_has_left_its_level(hall):
    room, first, second = hall.duel()

    def levels():
        hall.bank.stay_up(seconds=2)
        return [board["level"] for board in standings.boards_of(room)]

    hall.move(first, "find")
    hall.move(first, "find")
    assert levels() == []
    hall.move(second, "find")
    assert levels() == [8, 8]


@pytest.mark.parametrize("allowed", [True, False])
def test_power_ups_come_along_only_where_the_creator_allowed_them(hall, allowed):
    inventory.give(hall.players[0].pk, boosts=2, hints=1)
    _, first, second = hall.duel(power_ups=allowed)
    assert (first.loadout["boosts"], first.loadout["hints"], second.loadout["boosts"]) == (
        2 * allowed,
        allowed,
        0,
    )


@pytest.mark.parametrize(("status", "left"), [("finished", (1, 0)), ("void", (2, 1))])
def test_used_power_ups_come_back_only_from_a_void_room(hall, status, left):
    inventory.give(hall.players[0].pk, boosts=2, hints=1)
    room, first, second = hall.duel(power_ups=True)
    for kind in (rules.MoveKind.BOOST, rules.MoveKind.HINT):
        store(first, rules.Move(kind, 0))
    hall.move(first, "find")
    if status == "void":
        hall.go_down(121)
    else:
        hall.move(second, "quit")
    assert [hall.wait(room), hall.wait(room)] == [status, status]
    assert Kit.objects.values_list("boosts", "hints").get(player=hall.players[0]) == left


def test_a_full_site_refuses_new_games_and_still_starts_those_that_are_paid(hall, settings, client):
    room = hall.open()
    hall.join(room, 1)
    settings.MOST_LIVE_RUNS = 1
    assert client.post("/solo/").status_code == 302
    assert "Every table is taken" in Client().post("/solo/").text
    with pytest.raises(Refusal, match="Every table is taken"):
        hall.open(2)
    hall.ready(room, 0)
    hall.ready(room, 1)
    assert (hall.wait(room), hall.tickets) == ("playing", ["4", "4", "5"])


def test_spectators_share_the_finds_until_the_match_ends(hall):
    room, first, second = hall.duel()
    for run in (first, second):
        hall.move(run, "find")
    hall.bank.stay_up(seconds=2)
    shown = parts.render(room.get_absolute_url()).html
    assert (shown.count("<li>"), 'data-stage="watching"' in shown) == (2, True)

    for run in (first, second):
        hall.move(run, "quit", after_s=0)
    assert (hall.wait(room), parts.render(room.get_absolute_url()).html) == ("finished", "")


def test_the_step_sees_a_move_that_this_processs_socket_has_not(hall):
    room, first, second = hall.duel()
    socket = LiveLog(first, 0, room.match.duration_ms)
    hall.move(second, "find")
    hall.move(first, "quit")
    assert (socket.log.length, log.holders[first.pk]) == (0, socket)
    assert hall.wait(room) == "finished"
