"""Prize shares, and prizes that someone adds."""

import json
from uuid import uuid4

import pytest
from pytest_django.asserts import assertContains

from core.refusals import Refusal
from engine.fairplay.models import Hold
from engine.models import Prize
from engine.review import deciding
from engine.stakes import conflicts
from players.models import Player
from tests.fairplay.test_verify import in_browser_code  # noqa: F401
from tests.tournaments.conftest import ABSENT, verified
from tournaments import changes, intervening
from tournaments.models import Event
from wallet.models import Account, Attestation, Kind, Reward

TOUR = {"starts_s": (60, 600), "places": 2}


def lower_wins(seed):
    return max(0, 4 - seed)


def decide(arena, status):
    staff = Player.objects.create(username="staff", is_staff=True)
    deciding.decide(
        hold_id=Hold.objects.get().pk, status=status, staff=staff, why="Seen", now=arena.clock.now
    )
    arena.wait()


def test_shares_go_down_the_ranking_but_not_to_someone_who_never_came(arena):
    event = arena.started(4, shares=[40, 30, 20, 10])
    arena.add_prize(event, arena.player(), 3)
    event = arena.play_out(event, lambda seed: ABSENT if seed == 3 else lower_wins(seed))
    assert arena.prizes == [("p1", 4), ("p2", 3), ("p4", 2)]
    assert verified(event.record)
    arena.assert_all_accounted_for()


def test_a_voided_champion_moves_everyone_up_by_the_events_own_shares(arena):
    arena.play_out(arena.started(4, shares=[75, 25]), lower_wins)
    staff = Player.objects.create(username="judge", is_staff=True)
    deciding.hold_prize(prize_id=Prize.objects.get(place=1).pk, staff=staff, now=arena.clock.now)
    decide(arena, Hold.Status.VOID)
    assert arena.prizes[1:] == [("p2", 4.5), ("p3", 1.5)]


@pytest.mark.parametrize("terms", [{}, {"tickets": 0}, {"format": "arena"}, TOUR])
def test_a_cancelled_event_returns_each_added_prize_to_whoever_added_it(arena, monkeypatch, terms):
    monkeypatch.setattr(changes, "FEES_AT_ONCE", 1)
    event = arena.started(2, **terms)
    for tickets in (3, 5):
        arena.add_prize(event, arena.player(), tickets)
    assert arena.tickets[2:] == [17, 15]
    intervening.cancel(event_id=event.pk, now=arena.clock.now)
    arena.wait()
    assert (arena.tickets, arena.prizes) == ([20] * 4, [])
    with pytest.raises(Refusal, match="already over"):
        arena.add_prize(event, arena.players[0], 1)


@pytest.mark.parametrize("terms", [{}, TOUR])
@pytest.mark.parametrize(("status", "left"), [(Hold.Status.CANCELLED, 20), (Hold.Status.RELEASED, 15)])
def test_an_added_prize_waits_for_a_hold_and_goes_back_if_that_cancels(
    arena, monkeypatch, terms, status, left
):
    event = arena.started(2, **terms)
    arena.add_prize(event, sponsor := arena.player(), 5)
    signs = [["Too fast.", True]]
    monkeypatch.setattr(
        type(event.game_type), "signs", lambda _, run, *moves, **when: signs * (run.seat == 0)
    )
    arena.play(lower_wins)
    assert (arena.tickets[2], arena.prizes, conflicts.has_stake_in(sponsor, event.contest)) == (15, [], False)
    signs.clear()
    decide(arena, status)
    arena.play_out(event, lower_wins if left == 15 else lambda seed: ABSENT)
    assert arena.tickets[2] == left
    arena.assert_all_accounted_for()


@pytest.mark.parametrize("terms", [{"format": "swiss", "places": 2}, TOUR])
def test_in_a_free_event_a_prize_passes_over_a_champion_without_a_wallet(request, arena, terms):
    event = arena.started(2, tickets=0, **terms)
    arena.add_prize(event, arena.player(), 4)
    arena.players[0].wallet.delete()
    event = arena.play_out(event, lower_wins)
    assert (arena.prizes, event.tournaments.all()[0].winner.username) == ([("p2", 4)], "p1")
    assert Attestation.objects.get().record_hash == event.record.sha256
    assert verified(event.record)
    assert request.getfixturevalue("in_browser_code")([json.loads(event.record.text)]) == [
        event.record.sha256
    ]


@pytest.mark.parametrize("terms", [{}, TOUR])
def test_a_prize_that_nobody_can_win_goes_back_and_the_event_stands(arena, terms):
    event = arena.started(2, tickets=0, **terms)
    arena.add_prize(event, arena.player(), 4)
    arena.players[0].wallet.delete()
    event = arena.play_out(event, lambda seed: ABSENT if seed == 2 else 1)
    assert (event.status, arena.tickets[2], arena.prizes) == ("finished", 20, [])
    assert verified(event.record)
    assert not Attestation.objects.exists()


def test_many_prizes_added_to_a_tour_go_to_its_best_total(arena):
    event, sponsor = arena.started(2, **TOUR), arena.player(40)
    for _ in range(40):
        arena.add_prize(event, sponsor, 1)
    event = arena.play_out(event, lower_wins)
    assert arena.prizes == [("p1", 2), ("p1", 2), ("p1", 40)]
    assert verified(event.record)
    arena.assert_all_accounted_for()


def test_the_form_adds_a_prize_once_and_names_the_cause_of_a_refusal(arena, client):
    event = arena.create(tickets=0)
    page, form = f"{event.get_absolute_url()}prize/", {"once": uuid4(), "tickets": " 5 "}
    assertContains(client.post(page, form | {"adult": "on"}), "Log in first", status_code=400)
    client.force_login(arena.player())
    for change, cause in [
        ({"tickets": "21"}, "You need 21 and have 20"),
        ({"tickets": "0"}, "from 1 to 10000"),
        ({"revision": "3"}, "changed the terms"),
    ]:
        assertContains(client.post(page, form | change), cause, status_code=400)
    client.post(page, form)
    shown = client.post(page, form, follow=True)
    assert (arena.tickets, Event.objects.get().gifts.count()) == ([15], 1)
    for text in ("Prizes added by", "4.59", "have a wallet linked"):
        assertContains(shown, text)
    assertContains(client.get("/tournaments/"), "4.59")


def test_a_program_in_a_free_event_holds_only_its_own_prize(arena, monkeypatch):
    event = arena.started(4, tickets=0)
    arena.add_prize(event, arena.player(), 5)
    signs = [["Too fast.", True]]
    monkeypatch.setattr(
        type(event.game_type), "signs", lambda _, run, *a, **k: signs * (run.player.username == "p2")
    )
    arena.play_out(event, lower_wins)
    assert (arena.prizes, Hold.objects.exists()) == ([("p1", 5)], False)


def test_if_every_winner_is_voided_an_added_prize_comes_back_as_a_reward(arena, monkeypatch):
    event = arena.started(2, tickets=0)
    arena.add_prize(event, sponsor := arena.player(), 5)
    arena.players[1].wallet.delete()
    monkeypatch.setattr(type(event.game_type), "signs", lambda *moves, **when: [["Too fast.", True]])
    arena.play_out(event, lower_wins)
    decide(arena, Hold.Status.VOID)
    assert Reward.objects.get(unsettled_units=5_000_000).player == sponsor
    assert not Account.objects.filter(kind=Kind.POT, balance__gt=0).exists()
