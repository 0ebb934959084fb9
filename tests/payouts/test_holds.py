"""Who is paid after a hold is released, voided or cancelled, or runs out."""

from datetime import timedelta

import pytest

from engine.fairplay.models import Hold
from engine.models import Prize
from engine.review import banning
from game.cheats import detection
from game.highscore.models import POT
from game.highscore.table import table
from game.rules.bot import Habits
from pools.models import Pool
from progress import counting
from progress.models import Stats
from tests.payouts.conftest import person, script
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Batch, Reward

DAY_S = 86_400


def close_the_round(ground, arcade):
    day = arcade.today
    ground.wait((day.closes_at - ground.clock.now).total_seconds() + 2)
    return day


@pytest.fixture
def weak_signs(monkeypatch):
    """Four finds with no slip are then a weak sign."""
    monkeypatch.setattr(detection, "CAREFUL_SLIPS", 2)
    return Habits(1500, 0.35, 0, 0, last_level=12)


@pytest.mark.postgresql
def test_a_voided_daily_share_is_spread_over_the_ten_who_are_left(ground):
    arcade = ground.daily([script(80), *[person()] * 10])
    day = close_the_round(ground, arcade)
    assert len(ground.paid) == 9
    ground.decide("void")
    assert sorted(ground.paid.values()) == pytest.approx([1.1] * 10, abs=0.01)
    page = ground.visit(arcade.players[1], day.get_absolute_url())
    assert ("shared out without them" in page, page.count('data-rank="10"')) == (True, 1)
    assert arcade.players[1].notifications.filter(text__contains="more tokens").count() == 1


@pytest.mark.postgresql
def test_a_voided_heats_winner_leaves_the_podium_to_the_next_three(ground):
    event = ground.arena.started(5, format="heats", tickets=2, duration_s=60)
    ground.play(p1=script(), p2=person(12), p3=person(11), p4=person(10))
    assert ground.paid == {}
    assert "waits for a fair play check of p1" in ground.visit(
        ground.arena.players[1], event.get_absolute_url()
    )
    ground.decide("void")
    assert ground.paid == {"p2": 5, "p3": 3, "p4": 2}
    ground.wait(10)
    assert "Won by p2" in ground.visit(ground.arena.players[1], event.get_absolute_url())
    ground.arena.assert_all_accounted_for()


def test_only_a_first_place_counts_as_a_win(ground):
    ground.arena.started(4, format="heats", duration_s=60)
    ground.play(p1=person(12), p2=person(11), p3=person(10))
    counting.catch_up(now=ground.clock.now)
    assert len(ground.paid) == 3
    assert [each.player.username for each in Stats.objects.all() if each.wins] == ["p1"]


class TestAScriptClearsTheBracket:
    """p4 puts the best player out, and then loses the final to p2."""

    @pytest.fixture
    def event(self, ground):
        event = ground.arena.started(4, tickets=5, duration_s=60)
        ground.play(p4=script(), p1=person(12), p2=person(10))
        ground.play(p2=person(10))
        assert (Hold.objects.get().player.username, ground.paid) == ("p4", {})
        return event

    def test_releasing_pays_the_champion(self, ground, event):
        ground.decide("released")
        assert ground.paid == {"p2": 30}

    @pytest.mark.parametrize("decision", ["cancelled", "void", "banned", "none in 30 days"])
    def test_any_other_end_returns_every_fee(self, ground, event, decision, monkeypatch):
        monkeypatch.setattr("engine.stakes.payouts.STAKES_AT_ONCE", 2)
        ground.wait(30 * DAY_S) if decision.startswith("none") else ground.decide(decision)
        ground.wait(10)
        assert (ground.arena.tickets[:3], Prize.objects.count()) == ([20] * 3, 0)
        page = ground.visit(ground.arena.players[0], event.get_absolute_url())
        assert "failed a fair play check. Every fee goes back in full" in page


class TestAPoolWonByAScript:
    @pytest.fixture
    def hold(self, ground):
        ground.arena.started(2, duration_s=60)
        (room,) = ground.arena.rooms
        for name, tickets in [("p2", 1), ("p2", 10), ("p2", 10), ("p1", 5), ("p1", 5)]:
            ground.bet(room, name, tickets)
        ground.play(p1=script())
        assert (ground.paid, ground.arena.tickets[2:]) == ({}, [9, 0, 0, 10, 10])
        return Hold.objects.get(mode="pool")

    @pytest.mark.postgresql
    def test_voiding_returns_every_bet_and_decides_the_final_too(self, ground, hold):
        ground.decide("void", hold)
        ground.wait(10)
        assert (ground.arena.tickets[2:], ground.paid) == ([10] * 5, {"p2": 2})
        assert "every bet went back" in ground.visit(
            ground.arena.players[2], Pool.objects.get().get_absolute_url()
        )

    def test_releasing_pays_its_backers(self, ground, hold):
        ground.decide("released", hold)
        assert ground.paid == {"p1": 2, "p6": 10.5, "p7": 10.5}

    def test_neither_a_bettor_nor_an_entrant_decides(self, ground, hold):
        for player in ground.arena.players[1:3]:
            assert "someone else must decide" in ground.decide("void", hold, by=ground.make_staff(player))
        assert Hold.objects.filter(status="held").count() == 2


class TestHighScore:
    @pytest.fixture
    def held(self, ground):
        """p1's script has won a pot of 3. Its own ticket has started the next."""
        first, *_ = [ground.arena.player(10) for _ in range(4)]
        for _ in range(3):
            ground.high_score(ground.arena.players[3], person(9))
        entry = ground.high_score(first, script(), tickets=2)
        assert (entry.outcome, books.balance(POT), table().record_score) == ("held", UNIT, None)
        assert ground.arena.tickets[0] == 9
        return entry

    @pytest.mark.postgresql
    def test_a_released_run_keeps_its_pot_and_the_record_from_a_later_lower_one(self, ground, held):
        assert ground.high_score(ground.arena.players[1], person(12)).outcome == "won"
        ground.decide("released")
        assert (ground.paid, table().record_holder.username) == ({"p1": 3, "p2": 1}, "p1")

    def test_a_voided_pot_goes_to_the_first_later_run_above_the_old_record(self, ground, held):
        for player, level in zip(ground.arena.players[1:], (9, 11, 12), strict=True):
            ground.high_score(player, person(level))
        ground.decide("void")
        assert (ground.paid, table().record_holder.username) == ({"p3": 5, "p4": 1}, "p4")

    def test_without_one_it_goes_back_to_the_pot(self, ground, held):
        ground.decide("void")
        assert (ground.paid, books.balance(POT), table().record_score) == ({}, 4 * UNIT, None)

    def test_a_losing_run_is_never_held(self, ground):
        ground.high_score(ground.arena.player(1), Habits(1200, 0.35, 0.2, 0.1, last_level=25))
        assert ground.high_score(ground.arena.player(1), script()).outcome == "lost"
        assert not Hold.objects.exists()

    def test_a_later_player_does_not_decide(self, ground, held):
        ground.high_score(ground.arena.players[1], person(12))
        assert "someone else must decide" in ground.decide(
            "void", by=ground.make_staff(ground.arena.players[1])
        )

    def test_a_win_that_staff_hold_and_void_goes_to_a_run_that_had_lost_to_it(self, ground):
        loser, first, second = (ground.arena.player(1) for _ in range(3))
        for player, level in [(loser, 9), (first, 12), (second, 11)]:
            ground.high_score(player, person(level))
        ground.act("engine/prize", "hold", Prize.objects.get().pk)
        assert table().record_holder is None
        ground.decide("void")
        assert (ground.paid, table().record_holder) == ({"p3": 1}, second)


class TestWhenNobodyDecides:
    def test_a_strong_sign_stays_held_with_a_daily_reminder_and_is_void_after_30_days(
        self, ground, mailoutbox, django_capture_on_commit_callbacks
    ):
        ground.referee.emailaddress_set.create(email="referee@example.com", verified=True)
        ground.duel(script(), person())
        with django_capture_on_commit_callbacks(execute=True):
            for _ in range(8):
                ground.wait(DAY_S / 2)
        assert (len(mailoutbox), ground.paid) == (4, {})
        ground.wait(26 * DAY_S - 100)
        assert ground.paid == {}
        ground.wait(100)
        assert ground.paid == {"p2": 2}

    def test_a_weak_sign_is_released_after_72_hours_in_which_the_site_was_up(self, ground, weak_signs):
        ground.duel(weak_signs, person(9))
        ground.wait(71 * 3600)
        ground.go_down(5 * 3600)
        ground.wait(3500)
        assert ground.paid == {}
        ground.wait(100)
        assert ground.paid == {"p1": 2}

    def test_a_weak_sign_holds_only_its_players_prize_in_an_event(self, ground, weak_signs):
        ground.arena.started(4, format="heats", tickets=5, duration_s=60)
        ground.play(p1=weak_signs, p2=person(11), p3=person(10))
        assert ground.paid == {"p2": 6, "p3": 4}


class TestStaffHoldAPrize:
    def test_voiding_it_pays_the_opponent(self, ground):
        ground.duel(person(12), person(9))
        assert "Held. Decide on it" in ground.act("engine/prize", "hold", Prize.objects.get().pk)
        assert Reward.objects.get().held
        ground.decide("void")
        assert ground.paid == {"p2": 2}

    def test_not_once_it_is_on_its_way_to_the_chain(self, ground):
        ground.duel(person(12), person(9))
        empty = {"burns": [], "rewards": [], "fee_units": 0, "created_at": ground.clock.now}
        Batch.objects.create(number=1, reward_ids=[Reward.objects.get().pk], **empty)
        assert "not yet settled" in ground.act("engine/prize", "hold", Prize.objects.get().pk)
        assert not Hold.objects.exists()

    def test_a_voided_gain_goes_back_to_those_who_lost_their_bets(self, ground):
        ground.arena.started(2, duration_s=60)
        for name, tickets in [("p2", 1), ("p2", 5), ("p1", 1), ("p1", 2)]:
            ground.bet(ground.arena.rooms[0], name, tickets)
        ground.play(p1=person(12))
        for prize in Prize.objects.filter(mode="pool"):
            ground.act("engine/prize", "hold", prize.pk)
        ground.decide("void", Hold.objects.first())
        assert ground.paid == pytest.approx({"p1": 2, "p3": 1, "p4": 5}, abs=0.00001)


def test_a_banned_players_prize_is_held_and_not_passed_over(ground):
    arcade = ground.daily([person(12), person(9)])
    banning.ban(arcade.players[0], lambda: "For something else.")
    close_the_round(ground, arcade)
    assert Hold.objects.get().reasons == ["The player is banned."]
    assert ground.paid["p2"] < 1


def test_a_decided_hold_takes_no_answer(ground):
    ground.duel(script(), person())
    page, cheat = Hold.objects.get().get_absolute_url(), ground.arena.players[0]
    assert "Send to staff" in ground.visit(cheat, page)
    ground.decide("void")
    assert "Send to staff" not in ground.visit(cheat, page)
    assert "nothing left to answer" in ground.visit(cheat, page, {"text": "But."})


def test_a_tours_tournament_is_paid_when_it_ends_and_stands_if_the_rest_is_cancelled(ground):
    event = ground.arena.started(2, starts_s=(60, 300 * DAY_S), tickets=5, tour_percent=30, duration_s=60)
    ground.play(p1=person(12))
    assert ground.paid == {"p1": 7}
    assert Reward.objects.get().due_at == ground.clock.now + timedelta(minutes=5)
    assert "Champion of tournament 1" in ground.visit(ground.arena.players[1], event.get_absolute_url())
    ground.act("tournaments/event", "cancel", event.pk)
    ground.wait()
    assert (ground.paid, ground.arena.tickets) == ({"p1": 10}, [15, 15])
    ground.arena.assert_all_accounted_for()


def test_quitting_at_once_takes_no_place_on_a_heats_podium(ground):
    ground.arena.started(4, format="heats", tickets=1, duration_s=600)
    runs = ground.begin(ground.arena.rooms[0])
    for name, until_ms in [("p1", 200_000), ("p3", 20_000), ("p4", 10_000)]:
        ground.write(runs[name], person(1900), until_ms)
    ground.quit(runs["p2"], 0)
    ground.wait(620)
    assert ground.paid == {"p1": 2, "p3": 1.2, "p4": 0.8}
