"""Arenas, Swiss events and double eliminations, on the ledger."""

from datetime import timedelta

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from core.refusals import Refusal
from engine.outages.heartbeat import beat
from players.models import Notification
from pools import betting
from tests.tournaments.conftest import ABSENT, verified
from tournaments import history
from tournaments.models import Event


def points(event):
    return {line.seed: line.points for line in event.style.table(history.of(event.tournaments.get()))}


def by_seed(seed):
    return max(0, 3 - seed)


@pytest.mark.postgresql
def test_an_arena_takes_one_fee_and_a_late_joiner_and_pays_three_places(arena):
    event = arena.started(2, format="arena", tickets=2)
    arena.subscribe(event, arena.player())
    assert (arena.called, arena.tickets) == ([[1, 2]], [18] * 3)
    arena.play(by_seed)
    assert arena.called == [[2, 3]]
    arena.play(by_seed)
    arena.play(by_seed)
    arena.play(by_seed)
    arena.play(by_seed)
    arena.play(by_seed)
    assert points(event) == {1: 2 + 2 + 4 + 4, 2: 4, 3: 0}
    event = arena.play_out(event, by_seed)
    assert (arena.tickets, arena.prizes) == ([18] * 3, [("p1", 3), ("p2", 1.8), ("p3", 1.2)])
    assert "pairings" in verified(event.record)
    arena.assert_all_accounted_for()


def test_an_arena_waits_for_players_and_returns_the_fee_of_one_who_got_no_match(arena):
    event = arena.started(1, format="arena")
    assert (event.status, arena.called) == ("running", [])
    arena.wait(290)
    for player in (arena.player(), arena.player()):
        arena.subscribe(event, player)
    arena.wait()
    arena.wait(10)
    with pytest.raises(Refusal, match="too late"):
        arena.subscribe(event, arena.player())
    arena.play_out(event, by_seed)
    assert (arena.tickets, arena.prizes) == ([19, 19, 20, 20], [("p1", 1.25), ("p2", 0.75)])


def test_an_arena_in_which_nobody_met_is_cancelled(arena):
    event = arena.play_out(arena.started(1, format="arena"))
    assert (event.cause, arena.tickets) == ("too_few", [20])


def test_a_pause_keeps_a_player_out_of_the_draws_and_a_no_show_is_paused(arena):
    event = arena.started(4, format="arena")
    arena.pause(event, arena.players[0])
    arena.play(lambda seed: ABSENT if seed == 4 else 0)
    assert (points(event), arena.called) == ({3: 2, 1: 1, 2: 1, 4: 0}, [[3, 2]])
    assert Notification.objects.get(text__contains="you are paused").player == arena.players[3]
    for player in (arena.players[0], arena.players[3]):
        arena.pause(event, player, False)
    arena.wait(5)
    assert arena.called == [[3, 2], [1, 4]]
    assert not betting.matches().exists()


def test_only_a_running_arena_or_swiss_can_be_paused_in(arena):
    knockout, swiss = arena.started(2), arena.started(2, format="swiss")
    for event, cause in ((knockout, "only while"), (swiss, "Join first")):
        with pytest.raises(Refusal, match=cause):
            arena.pause(event, arena.players[0])


def test_an_arenas_time_stands_still_during_an_outage_and_the_pause_after_it(arena):
    event = arena.started(2, format="arena")
    planned = event.tournaments.get().pairs_until
    arena.clock.move(minutes=10)
    beat(now=arena.clock.now)
    arena.wait()
    assert (event.tournaments.get().pairs_until - planned, arena.called) == (timedelta(minutes=25), [])
    arena.wait(15 * 60)
    assert (arena.called, arena.tickets) == ([[1, 2]], [19, 19])


def test_a_swiss_charges_each_match_but_no_bye_and_takes_joiners_until_half_time(arena):
    event = arena.started(4, format="swiss", rounds=3, shares=[100])
    arena.subscribe(event, arena.player())
    arena.play(by_seed)
    assert arena.called == [[1, 2], [3, 4]]
    with pytest.raises(Refusal, match="too late"):
        arena.subscribe(event, arena.player())
    event = arena.play_out(event, by_seed)
    assert points(event) == {1: 6, 2: 4, 3: 1, 4: 3, 5: 2}
    assert (arena.tickets[:5], arena.prizes) == ([17, 17, 17, 18, 19], [("p1", 12)])
    assert verified(event.record)
    arena.assert_all_accounted_for()


def test_a_swiss_with_fewer_players_than_places_plays_fewer_rounds(arena):
    event = arena.play_out(arena.started(2, format="swiss", rounds=5), by_seed)
    assert (event.status, arena.tickets) == ("finished", [19, 19])


def test_a_loser_comes_back_to_win_two_finals(arena, client):
    event = arena.started(2, format="double", places=2)
    for winner, name in ((1, "Winners’ round 1"), (2, "Final"), (2, "Second final")):
        assert arena.rooms[0].event_title == f"Cup · {name}"
        assertContains(client.get(event.get_absolute_url()), name)
        arena.play(lambda seed, winner=winner: int(seed == winner))
    assert (arena.tickets, arena.prizes) == ([17, 17], [("p2", 3.75), ("p1", 2.25)])
    assert (event.most_matches, bool(verified(Event.objects.get().record))) == (3, True)


def test_an_arenas_page_offers_joining_then_pausing_and_shows_a_tie(arena, client):
    event = arena.started(2, format="arena")
    (room,), page = arena.rooms, event.get_absolute_url()
    arena.play()
    assertContains(client.get(room.get_absolute_url()), "A tie")
    client.force_login(arena.player())
    assertContains(client.get(page), "Pay 1 and join")
    assertContains(client.post(page, follow=True), "Looking for your next rival")
    paused = client.post(f"{page}pause/", follow=True)
    for shown in ("Come back", ">Paused<", '<span class="gain-1">'):
        assertContains(paused, shown)
    assertNotContains(client.post(f"{page}pause/", {"back": ""}, follow=True), "Come back<")
