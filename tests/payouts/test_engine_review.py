"""Contests that meet a removed game, an upgrade, an early close or an outage before their start."""

import json

from core import locks
from engine import games
from engine.models import Engagement, Game, Heartbeat, Mode, Record, Run
from engine.owners import Owner
from engine.runs.starting import create_run, start_run
from game.potato import pausing
from game.potato.models import Table
from rounds import days
from tests.payouts.conftest import Arcade


def test_a_free_run_of_a_removed_game_ends_and_does_not_stop_the_heartbeat(ground, monkeypatch):
    game, now = Game(game_key="merge", mode=Mode.SOLO), ground.clock.now
    run = create_run(game, Owner(ground.arena.player(1)), now=now)
    start_run(run_id=run.pk, player_bytes=bytes(16), now=now)
    monkeypatch.delitem(games.installed(), "merge")
    ground.go_down(20)
    assert Heartbeat.get_solo().last_at == ground.clock.now
    ground.wait()
    assert Run.objects.get().is_sealed


def test_a_paused_table_does_not_wait_for_players_who_are_engaged_in_itself(ground):
    arcade = Arcade(ground.bank, [ground.arena.player(2), ground.arena.player(2)])
    table = arcade.lit_table()
    pausing.pause(table_id=table.pk, now=arcade.now)
    # As an upgrade leaves a table that was calling its players back.
    Engagement.objects.bulk_create(Engagement(player=each, contest=table.contest) for each in arcade.players)
    assert pausing.resume(table_id=table.pk, now=arcade.now)
    assert Table.objects.get().phase == Table.Phase.FINAL


def test_a_round_carries_plays_over_without_a_lock_for_each_player(ground, monkeypatch):
    arcade = Arcade(ground.bank, [ground.arena.player(1), ground.arena.player(1)])
    for number in range(2):
        arcade.buy_plays(number)
    days.close_now(round_id=arcade.today.pk, now=arcade.now)
    taken = []
    monkeypatch.setattr(locks, "take", lambda level, *names, shared=False: taken.extend(names))
    ground.wait()
    assert [entry.plays_left for entry in arcade.today.entries.all()] == [10, 10]
    assert "round:pictures" in taken
    assert [name for name in taken if name.startswith("player:")] == []


def test_a_duel_that_a_long_outage_met_in_its_countdown_is_recorded_as_never_played(ground):
    ground.begin(ground.open_room([ground.arena.player(1), ground.arena.player(1)]))
    ground.go_down(300)
    ground.wait()
    assert json.loads(Record.objects.get().text)["result"] == {"outcome": "void", "over_ms": 0}
    assert ground.arena.tickets == [1, 1]
