import json
import subprocess

import pytest

from core.refusals import Refusal
from engine.bots import hiring
from tests.clock import work
from tests.site import FIF
from tournaments import bots, demo
from tournaments.models import Event, Subscription
from wallet.models import Wallet


@pytest.fixture
def _bots_get_tickets_without_a_chain(arena, monkeypatch):
    def provide(bots, units, *, now):
        for bot in bots:
            Wallet.objects.get_or_create(player=bot, address=f"0xb{bot.pk:039}")
            arena.buy(bot, 20)

    monkeypatch.setattr(hiring, "provide", provide)


@pytest.mark.usefixtures("_bots_get_tickets_without_a_chain")
def test_bots_leave_the_creator_a_place_and_play_only_on_the_practice_chain(arena, settings):
    creator, stranger = arena.player(), arena.player()
    asking = {
        "event_id": arena.create(creator=creator, places=4).pk,
        "strength": "hard",
        "now": arena.clock.now,
    }
    with pytest.raises(Refusal, match="Join first"):
        bots.ask_for_bots(player=stranger, **asking)
    bots.ask_for_bots(player=creator, **asking)
    work(arena.clock, bots.EVENT_BOTS)
    assert (Subscription.objects.count(), Event.objects.get().bots_wanted) == (3, "")
    settings.CHAIN_URL = "http://127.0.0.1:1"
    with pytest.raises(Refusal, match="practice chain"):
        bots.ask_for_bots(player=creator, **asking)


@pytest.mark.usefixtures("_bots_get_tickets_without_a_chain")
def test_the_demo_keeps_one_running_one_open_and_a_tour_with_no_bot_in_two(arena):
    for seconds in (0, 25, 1):
        arena.wait(seconds)
        demo.keep_alive(now=arena.clock.now)
        work(arena.clock, bots.EVENT_BOTS)
    assert sorted(Event.objects.values_list("size", "status")) == [(1, "open"), (1, "running"), (3, "open")]
    booked = list(Subscription.objects.values_list("player", flat=True))
    assert len(booked) == len(set(booked)) == 15


@pytest.mark.lengthy
def test_a_simulated_tour_is_paid_and_claimed_with_a_clean_audit(tmp_path, monkeypatch):
    monkeypatch.setenv("FIF_DATA_DIR", str(tmp_path))
    done = subprocess.run(
        [*FIF, "simulate", "--mode=tour", "--players=2", "--json"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert (figures["ok"], figures["games"], figures["wins"]) == (True, 3, 4)
    assert figures["claimed_units"] == figures["won_units"] >= 6 * 900_000


@pytest.mark.lengthy
@pytest.mark.parametrize("mode", ["arena", "swiss", "double"])
def test_a_simulated_event_pays_three_places_and_its_record_verifies(tmp_path, monkeypatch, mode):
    monkeypatch.setenv("FIF_DATA_DIR", str(tmp_path / "data"))
    line = [*FIF, "simulate", f"--mode={mode}", "--players=3", "--json", f"--records={tmp_path}"]
    figures = json.loads(subprocess.check_output(line))
    assert (figures["ok"], figures["wins"], figures["claimed_units"]) == (True, 3, figures["won_units"])
    assert b"pairings" in subprocess.check_output([*FIF, "verify", *tmp_path.glob("event-*")])


def test_in_a_free_event_people_take_the_places_of_bots(arena):
    event = arena.create(creator=arena.player(), places=2, tickets=0)
    arena.subscribe(event, event.creator)
    bots.ask_for_bots(event_id=event.pk, player=event.creator, strength="easy", now=arena.clock.now)
    work(arena.clock, bots.EVENT_BOTS)
    assert event.subscriptions.count() == 2
    arena.subscribe(event, arena.player())
    assert [each.player for each in event.subscriptions.order_by("pk")] == arena.players
    with pytest.raises(Refusal, match="All 2 places"):
        arena.subscribe(event, arena.player())
