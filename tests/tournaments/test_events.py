import json
from datetime import UTC, datetime, time, timedelta
from hashlib import sha256

import pytest

from core.refusals import Refusal
from engine.models import Engagement, Entrant, Prize, Rating, Record
from engine.outages.heartbeat import beat
from players.models import Notification
from tests.tournaments.conftest import ABSENT
from tournaments import changes, creating, intervening, lookups, subscribing
from tournaments.models import DailyHeats, Event, Match, Slot

TOUR = {"starts_s": (60, 120), "places": 3, "tour_percent": 30, "discount_percent": 25}


def outcomes(player):
    return list(Slot.objects.filter(subscription__player=player).values_list("outcome", flat=True))


@pytest.mark.postgresql
def test_the_advance_follows_the_player_and_the_champion_takes_every_fee(arena):
    event = arena.started(5, tickets=2)
    assert (arena.called, arena.tickets) == ([[4, 5]], [16] * 5)
    assert not Engagement.objects.exists()
    arena.play(lambda seed: int(seed == 5))
    assert (arena.called, arena.tickets) == ([[1, 5], [2, 3]], [16, 16, 16, 18, 14])
    arena.play(lambda seed: int(seed == 5))
    assert (arena.called, arena.tickets) == ([[5, 2]], [18, 16, 18, 18, 14])
    arena.play(lambda seed: int(seed == 5))

    assert arena.prizes == [("p5", 16)]
    reward, record = Prize.objects.get().reward, Event.objects.get().record
    assert reward.due_at == arena.clock.now + timedelta(minutes=5)
    assert reward.record_hash == sha256(record.text.encode()).hexdigest()
    named = {match["record"] for match in json.loads(record.text)["tournaments"][0]["matches"]}
    assert named == {None, *Record.objects.exclude(game=None).values_list("sha256", flat=True)}
    ranking = [(each.player.username, len(each.run_ids)) for each in Entrant.objects.all()]
    assert ranking == [("p5", 3), ("p2", 2), ("p1", 1), ("p3", 1), ("p4", 1)]
    assert event.tournaments.get().champion.player.username == "p5"
    arena.assert_all_accounted_for()


def test_nobody_is_charged_past_the_quote_however_the_work_is_batched(arena, monkeypatch):
    monkeypatch.setattr(changes, "FEES_AT_ONCE", 1)
    event = arena.play_out(arena.started(4, places=4))
    assert list(event.subscriptions.values_list("fees_staked", flat=True)) == [2] * 4


def test_seeding_is_by_rating(arena):
    event = arena.create()
    for mu in (20, None, 30, 27):
        arena.subscribe(event, player := arena.player())
        if mu:
            Rating.objects.create(player=player, mu=mu)
    arena.wait(60)
    assert arena.called == [[3, 1], [4, 2]]


def test_absentees_lose_their_fee_and_two_of_them_give_a_free_bye(arena):
    event = arena.started(4)
    arena.play(lambda seed: 0 if seed == 3 else ABSENT)
    arena.play_out(event)
    assert (arena.prizes, arena.tickets) == ([("p3", 4)], [19] * 4)


@pytest.mark.parametrize(
    ("players", "terms", "cause"),
    [(4, {}, "no_champion"), (1, {}, "too_few"), (5, {"format": "groups"}, "too_few"), (1, TOUR, "too_few")],
)
def test_without_a_field_or_a_champion_every_fee_goes_back(arena, players, terms, cause):
    event = arena.started(players, **terms)
    arena.play()
    arena.play_out(event, lambda seed: ABSENT)
    assert (event.status, event.cause, arena.prizes, arena.tickets) == (
        "cancelled",
        cause,
        [],
        [20] * players,
    )


@pytest.mark.parametrize(("bought", "last", "champion"), [(0, "unpaid", "p2"), (1, "won", "p1")])
def test_an_empty_purse_is_warned_and_forfeits_unless_refilled(arena, bought, last, champion):
    event = arena.started([2] + [20] * 7)
    arena.play(lambda seed: 0 if seed < 5 else ABSENT)
    assert (
        "too few tickets for your next match" in Notification.objects.filter(kind="event").latest("pk").text
    )
    arena.buy(arena.players[0], bought)
    arena.play_out(event)
    assert (outcomes(arena.players[0]), arena.prizes) == (["won", "won", last], [(champion, 13 + bought)])


def test_the_top_three_of_the_final_heat_share_the_pot(arena):
    event = arena.started(10, format="heats", places=10)
    assert [room.places for room in arena.rooms] == [3, 3]
    arena.play(lambda seed: int(seed > 8))
    assert (arena.called, arena.rooms[0].places) == ([[1, 2, 3, 4, 9, 10]], 1)
    arena.play_out(event, lambda seed: {10: 2, 4: 1}.get(seed, 0))
    assert arena.prizes == [("p10", 8), ("p4", 4.8), ("p1", 3.2)]


def test_groups_lead_into_a_knockout_and_those_left_behind_get_their_advance(arena):
    arena.started(6, format="groups")
    for _ in range(3):
        arena.play(lambda seed: {5: 2, 6: 2, 1: 1, 2: 1}.get(seed, 0))
    assert arena.called == [[5, 2], [6, 1]]
    assert arena.tickets == [16, 16, 18, 18, 16, 16]


@pytest.mark.postgresql
def test_a_tour_charges_byes_waits_its_turn_and_pays_the_best_total(arena):
    event = arena.create(**TOUR)
    first, second, third = (arena.player() for _ in range(3))
    arena.subscribe(event, first)
    arena.subscribe(event, second)
    arena.subscribe(event, third, up_front=True)
    assert arena.tickets == [18, 18, 17]
    arena.wait(60)
    assert arena.called == [[1], [2, 3]]
    assert [(room.plays_on, room.tickets) for room in arena.rooms] == [(True, 1)] * 2
    arena.play(lambda seed: {1: 3, 2: 1}.get(seed, 0))
    arena.stay_up(29)
    arena.ready(arena.rooms[0], second)
    arena.wait(17)
    assert [each.status for each in event.tournaments.all()] == ["running", "open"]
    arena.wait(40)
    assert [each.status for each in event.tournaments.all()] == ["finished", "running"]
    assert arena.prizes == [("p2", 3.325)]
    arena.play_out(event, lambda seed: int(seed == 2))
    assert arena.tickets == [16, 16, 18.5]
    assert arena.prizes == [("p2", 3.325), ("p2", 3.325), ("p1", 2.85)]
    arena.assert_all_accounted_for()


def test_a_tours_tournament_without_a_champion_is_refunded_and_a_tie_splits_its_pot(arena):
    event = arena.started(2, **TOUR | {"places": 2})
    arena.play(lambda seed: ABSENT)
    assert arena.tickets == [19, 19]
    arena.play_out(event, lambda seed: 1)
    assert arena.prizes == [("p1", 1.4), ("p1", 0.3), ("p2", 0.3)]


@pytest.mark.postgresql
@pytest.mark.parametrize("terms", [{}, TOUR | {"starts_s": (60, 600), "places": 8}])
def test_cancelling_after_some_rounds_refunds_every_fee(arena, monkeypatch, terms):
    monkeypatch.setattr(changes, "FEES_AT_ONCE", 3)
    monkeypatch.setattr(changes, "MATCHES_AT_ONCE", 1)
    event = arena.started(8, **terms)
    arena.play()
    arena.play()
    room = arena.rooms[0]
    for seat in room.seats.all():
        arena.ready(room, seat.player)
    intervening.cancel(event_id=event.pk, now=arena.clock.now)
    arena.wait()
    assert (set(arena.tickets), arena.rooms, arena.prizes) == ({20}, [], [])
    assert not Engagement.objects.exists()
    with pytest.raises(Refusal, match="already over"):
        intervening.cancel(event_id=event.pk, now=arena.clock.now)


def test_a_disqualified_player_loses_the_fees_played_and_the_opponent_goes_on(arena):
    event = arena.started(4)
    intervening.disqualify(event_id=event.pk, player=arena.players[0], now=arena.clock.now)
    arena.wait()
    assert (arena.called, arena.tickets[0], outcomes(arena.players[0])) == ([[2, 3]], 19, ["disqualified"])
    arena.play_out(event, lambda seed: int(seed == 4))
    assert arena.prizes == [("p4", 6)]


def test_a_champion_disqualified_later_in_the_tour_keeps_that_prize_and_wins_no_more(arena):
    event = arena.started(3, **TOUR)
    arena.play(lambda seed: 3 - seed)
    arena.play(lambda seed: 3 - seed)
    intervening.disqualify(event_id=event.pk, player=arena.players[0], now=arena.clock.now)
    arena.play_out(event, lambda seed: 3 - seed)
    assert [name for name, _ in arena.prizes] == ["p1", "p2", "p2"]
    arena.assert_all_accounted_for()


def test_a_match_that_met_a_long_outage_is_replayed_on_a_new_seed_for_the_same_fee(arena):
    event = arena.started(2)
    (room,) = arena.rooms
    for player in arena.players:
        arena.ready(room, player)
    arena.stay_up(10)
    arena.clock.move(seconds=121)
    beat(now=arena.clock.now)
    arena.wait(2)
    assert arena.rooms == []
    arena.wait(15 * 60)
    assert arena.rooms[0].game.commitment != room.game.commitment
    arena.play_out(event)
    assert (arena.prizes, arena.tickets) == ([("p1", 2)], [19, 19])


def test_a_match_that_met_a_short_outage_goes_on_in_its_room(arena):
    event = arena.started(2)
    (room,) = arena.rooms
    for player in arena.players:
        arena.ready(room, player)
    arena.stay_up(6)
    arena.clock.move(seconds=120)
    beat(now=arena.clock.now)
    arena.wait(15)
    assert arena.rooms == [room]
    arena.play(lambda seed: int(seed == 2))
    event.refresh_from_db()
    assert (event.status, arena.prizes, arena.tickets) == ("finished", [("p2", 2)], [19, 19])


def test_an_outage_moves_a_near_start_and_leaves_a_far_one(arena):
    near, far = arena.create(), arena.create(starts_s=[86400])
    began_at = arena.clock.now
    arena.clock.move(seconds=100)
    beat(now=arena.clock.now)
    arena.subscribe(near, arena.player())
    arena.wait()
    starts = [(each.tournaments.get().starts_at - began_at).total_seconds() for each in (near, far)]
    assert starts == [160, 86400]


def test_subscribers_hear_of_a_coming_start_once(arena):
    event = arena.create(starts_s=[3600])
    arena.subscribe(event, arena.player())
    arena.wait(2699)
    assert not Notification.objects.exists()
    arena.wait(1)
    arena.wait(300)
    arena.subscribe(event, arena.player())
    told = Notification.objects.order_by("pk").values_list("text", flat=True)
    assert list(told) == ["Cup starts in 15 min.", "Cup starts in 10 min."]


def test_withdrawing_is_free_until_the_start(arena):
    event, player = arena.create(), arena.player()
    for _ in range(2):
        arena.subscribe(event, player)
        subscribing.withdraw(event_id=event.pk, player=player, now=arena.clock.now)
    assert arena.tickets == [20]
    arena.subscribe(event, player)
    arena.stay_up(60)
    with pytest.raises(Refusal, match="too late to withdraw"):
        subscribing.withdraw(event_id=event.pk, player=player, now=arena.clock.now)


def test_daily_heats_are_planned_once_a_day_in_the_sites_zone(arena, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    DailyHeats.objects.create(title="Evening heats", at=time(20))
    DailyHeats.objects.create(title="Retired", at=time(9), is_active=False)
    for hours in (0, 1, 18):
        arena.clock.move(hours=hours)
        creating.schedule_daily_heats(now=arena.clock.now)
    planned = Event.objects.order_by("starts_at").values_list("format", "starts_at")
    assert list(planned) == [("heats", datetime(2030, 1, day, 19, tzinfo=UTC)) for day in (1, 2)]


def test_other_apps_can_ask_for_the_last_three_rounds_and_the_entrants(arena):
    event = arena.started(9, places=9)
    arena.player()
    assert (Match.objects.exclude(room=None).count(), lookups.late_matches().count()) == (1, 0)
    arena.play()
    assert [match.room for match in lookups.late_matches()] == arena.rooms != []
    assert set(lookups.entrants(event.tournaments.get())) == set(arena.players[:9])
