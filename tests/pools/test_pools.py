from fractions import Fraction
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from engine.models import Prize
from engine.outages.heartbeat import beat
from pools import betting, odds, paying
from pools.models import Bet, Pool, PoolSettings
from pools.rules import Wager, gains
from tests.clock import work
from tests.tournaments.conftest import ABSENT
from tournaments import intervening
from tournaments.models import Event


def back(arena, room, seat, tickets, player=None):
    return betting.back(
        room_id=room.pk,
        player=player or arena.player(10),
        seat_id=room.seats.all()[seat].pk,
        amount=tickets,
        once=uuid4(),
        now=arena.clock.now,
    )


def pay(arena):
    arena.wait(1)
    work(arena.clock, "pool")


@pytest.fixture
def final(arena):
    arena.started(2)
    return arena.rooms[0]


@given(st.lists(st.builds(Wager, st.integers(0, 2), st.integers(1, 10**9)), max_size=12), st.integers(0, 2))
def test_the_winners_backers_share_exactly_the_losing_stakes(wagers, winner):
    right, shares = sum(each.units for each in wagers if each.seat == winner), gains(wagers, winner)
    lost = sum(each.units for each in wagers) - right if right else 0
    assert sum(shares) == lost
    for wager, units in zip(wagers, shares, strict=True):
        assert abs(units - Fraction(lost * wager.units, right)) <= 1 if wager.seat == winner else units == 0


@pytest.mark.postgresql
def test_backers_of_the_winner_get_their_stakes_back_and_share_the_others(arena, final, client, monkeypatch):
    monkeypatch.setattr(paying, "BETS_AT_ONCE", 2)
    for seat, tickets in [(1, 3), (1, 1), (0, 6)]:
        back(arena, final, seat, tickets)
    assert [side.pays_units for side in odds.of(final, None, now=arena.clock.now).sides] == [
        1_612_001,
        2_377_000,
    ]
    for page in (final.get_absolute_url(), final.event_page, "/pools/", f"/pools/{final.pk}/"):
        assert "×2.37" in client.get(page).text
    arena.play(lambda seed: seed)
    for _ in range(3):
        pay(arena)
    assert (arena.tickets[2:], sorted(arena.prizes[1:])) == ([10, 10, 4], [("p3", 4.5), ("p4", 1.5)])
    client.force_login(arena.players[2])
    assert "4.13" in client.get(f"/pools/{final.pk}/").text
    arena.assert_all_accounted_for()


@pytest.mark.parametrize(
    ("outcome", "seats"),
    [
        ("nobody", (1, 1)),
        ("everybody", (0, 0)),
        ("walkover", (0, 1)),
        ("void", (0, 1)),
        ("cancelled", (0, 1)),
    ],
)
def test_a_pool_is_returned_in_full(arena, final, outcome, seats):
    for seat in seats:
        back(arena, final, seat, 4)
    if outcome == "void":
        for player in arena.players[:2]:
            arena.ready(final, player)
        arena.clock.move(seconds=121)
        beat(now=arena.clock.now)
        arena.wait()
    elif outcome == "cancelled":
        intervening.cancel(event_id=Event.objects.get().pk, now=arena.clock.now)
        arena.wait()
    else:
        arena.play(lambda seed: 1 if seed == 1 else ABSENT if outcome == "walkover" else 0)
    pay(arena)
    assert (Pool.objects.get().outcome, arena.tickets[2:]) == (outcome.replace("cancelled", "void"), [10, 10])
    assert not Prize.objects.filter(mode="pool").exists()


def test_a_tied_knockout_match_pays_those_who_backed_the_player_who_went_on(arena, final):
    winning, _ = back(arena, final, 0, 1), back(arena, final, 1, 2)
    arena.play()
    pay(arena)
    assert arena.prizes[-1] == (winning.player.username, 2)


def test_bets_by_entrants_over_the_cap_twice_or_after_the_countdown_cost_nothing(arena, final, client):
    spectator, page = arena.player(30), f"/pools/{final.pk}/"
    form = {"seat": final.seats.all()[0].pk, "tickets": 2, "once": uuid4()}

    def refusal(player, **changes):
        client.force_login(player)
        answer = client.post(page, form | changes)
        assert answer.status_code == 400
        return answer.text

    assert "Entrants cannot bet" in refusal(arena.players[0])
    assert "Choose from 1 to 10" in refusal(spectator, tickets=11)
    assert "Choose one of this match" in refusal(spectator, seat=10**30)
    assert [client.post(page, form).status_code for _ in range(2)] == [302, 302]
    assert "already" in refusal(spectator, once=uuid4())
    for player in arena.players[:2]:
        arena.ready(final, player)
    assert "Bets close when the countdown starts" in refusal(arena.player(5))
    assert (arena.tickets, Bet.objects.count()) == ([18, 18, 28, 5], 1)


def test_only_the_last_three_rounds_take_bets_and_not_from_those_who_are_out(arena):
    arena.started(9, places=16)
    (early,) = arena.rooms
    with pytest.raises(Refusal, match="last three rounds"):
        back(arena, early, 0, 1)
    arena.play()
    assert betting.open_matches(arena.clock.now).count() == 4
    with pytest.raises(Refusal, match="Entrants"):
        back(arena, arena.rooms[0], 0, 1, arena.players[8])


def test_on_a_real_chain_pools_are_off_until_the_operator_turns_them_on(arena, final, settings, client):
    settings.CHAIN_URL = "http://127.0.0.1:1"
    with pytest.raises(Refusal, match="are off"):
        back(arena, final, 0, 1)
    assert client.get(f"/pools/{final.pk}/").status_code == 404
    PoolSettings.objects.update(pools_are_on=True)
    assert back(arena, final, 0, 1).stake.spent_units is None
