"""Several decisions on one contest pay the same in any order, and a voided run wins nothing later."""

from datetime import timedelta

import pytest

from core import locks
from engine.fairplay import flagging
from engine.fairplay.models import Hold
from engine.models import Prize, Result
from engine.review import banning, reranking
from game.cheats import detection
from game.highscore.table import table
from game.rules.bot import Habits
from tests.payouts.conftest import person, script

pytestmark = pytest.mark.lengthy

DAY_S = 86_400


def hold_of(name, **which):
    return Hold.objects.get(player__username=name, status="held", **which)


@pytest.mark.parametrize("order", [["p1", "p2"], ["p2", "p1"]])
@pytest.mark.parametrize(
    ("champion", "runner_up", "paid"),
    [
        ("void", "void", {"p3": 6}),
        ("void", "released", {"p2": 6}),
        ("released", "released", {"p1": 6}),
        ("released", "void", {}),
    ],
)
def test_two_flagged_finalists(ground, order, champion, runner_up, paid):
    ground.arena.started(4, duration_s=60)
    ground.play(p1=script(), p2=script(), p3=person(11))
    ground.play(p1=script(30), p2=script())
    for name in order:
        ground.decide({"p1": champion, "p2": runner_up}[name], hold_of(name))
    ground.wait(10)
    assert ground.paid == paid
    ground.arena.assert_all_accounted_for()


class TestARunThatStaffVoided:
    @pytest.fixture
    def careful(self, monkeypatch):
        """Four finds with no slip are then a weak sign."""
        monkeypatch.setattr(detection, "CAREFUL_SLIPS", 2)
        return Habits(1500, 0.35, 0, 0, last_level=12)

    @pytest.mark.parametrize("is_tour_over", [False, True])
    def test_does_not_win_the_tour_when_time_runs_out(self, ground, careful, is_tour_over):
        ground.arena.started(2, starts_s=(60, 600), tickets=5, tour_percent=30, duration_s=60)
        ground.play(p1=careful)
        first = Hold.objects.get()
        if not is_tour_over:
            ground.decide("void", first)
        ground.wait(600)
        ground.play(p2=person(10))
        if is_tour_over:
            ground.decide("void", first)
        ground.wait(4 * DAY_S)
        assert "p1" not in ground.paid
        ground.wait(27 * DAY_S)
        assert ground.paid == {"p2": 20}

    @pytest.mark.parametrize("is_final_over", [False, True])
    def test_does_not_win_the_tournament_when_time_runs_out(self, ground, careful, is_final_over):
        ground.arena.started(4, duration_s=60, wait_s=300)
        for name in ("p1", "p4"):
            ground.bet(ground.arena.rooms[0], name, 1)
        ground.play(p1=careful, p2=person(10))
        pool = Hold.objects.get()
        if not is_final_over:
            ground.decide("void", pool)
        ground.play(p1=person(10))
        if is_final_over:
            ground.decide("void", pool)
        ground.wait(4 * DAY_S)
        assert ground.paid == {}
        ground.wait(27 * DAY_S)
        ground.wait(10)
        assert ground.paid == {"p2": 6}

    def test_makes_a_hold_strong_that_was_being_opened_meanwhile(self, ground, careful, monkeypatch):
        ground.arena.started(4, duration_s=60, wait_s=300)
        for name in ("p1", "p4"):
            ground.bet(ground.arena.rooms[0], name, 1)
        ground.play(p1=careful, p2=person(10))
        pool, open_hold = Hold.objects.get(), flagging.open_hold

        def void_first(payout, suspicion, **terms):
            assert not suspicion.is_strong
            monkeypatch.setattr(flagging, "open_hold", open_hold)
            ground.decide("void", pool)
            return open_hold(payout, suspicion, **terms)

        monkeypatch.setattr(flagging, "open_hold", void_first)
        ground.play(p1=person(10))
        hold = hold_of("p1")
        assert (hold.is_strong, hold.due_at - hold.opened_at) == (True, timedelta(days=30))


def test_a_void_locks_the_players_before_it_changes_their_results(ground, monkeypatch):
    ground.duel(script(), person())
    locked = []
    monkeypatch.setattr(
        locks,
        "take_players",
        lambda *ids: locked.append((set(ids), Result.objects.filter(ranked=True).count())),
    )
    reranking.disqualify(Hold.objects.get(), now=ground.clock.now)
    assert locked[0] == ({player.pk for player in ground.arena.players}, 2)
    assert Result.objects.filter(ranked=True).count() == 1


class TestHighScore:
    def test_a_pot_passes_over_a_voided_heir_to_the_next_run_above_the_old_record(self, ground):
        for skill in (person(9), person(30), script(), person(12)):
            ground.high_score(ground.arena.player(1), skill)
        ground.act("engine/prize", "hold", Prize.objects.get().pk)
        ground.decide("void")
        ground.decide("void", hold_of("p3"))
        assert (ground.paid, table().record_holder.username) == ({"p4": 1}, "p4")

    def test_holding_the_first_win_leaves_the_first_record_as_low_as_it_had_fallen(self, ground):
        ground.wait(60 * DAY_S)
        fallen = table().record(ground.clock.now)
        ground.high_score(ground.arena.player(1), person(12))
        ground.act("engine/prize", "hold", Prize.objects.get().pk)
        assert table().record(ground.clock.now) == fallen


def test_a_player_who_is_banned_before_the_start_pays_no_fee(ground):
    event = ground.arena.create(tickets=5, duration_s=60)
    for _ in range(3):
        ground.arena.subscribe(event, ground.arena.player(10))
    banning.ban(ground.arena.players[2], lambda: "For something else.")
    ground.arena.play_out(event, lambda seed: None if seed == 3 else int(seed == 1))
    assert (ground.paid, ground.arena.tickets[2]) == ({"p1": 10}, 10)
