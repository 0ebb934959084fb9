"""Pools in MW. Most tests give the picture game that coin, as it is quicker to play than a race."""

import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import transaction

from core.refusals import Refusal
from engine import games, record_format
from engine.bots import hiring
from engine.models import Payout, Strength
from players import limits
from players.models import Player
from pools import betting, bots, paying
from pools.models import Bet, Pool, PoolSettings
from pools.mw import held_units
from progress import closing
from tests.fairplay.test_verify import in_browser_code, in_python, is_accepted  # noqa: F401
from tests.pools.test_pools import back, pay
from tests.race.conftest import paddock  # noqa: F401
from tests.tournaments.conftest import ABSENT
from tournaments import intervening
from tournaments.models import Event
from wallet import mw
from wallet.amounts import UNIT
from wallet.models import Account, Kind, Reason, Stake, Wallet

FREE_HEATS = {"game_key": "race", "format": "heats", "places": 9, "tickets": 0, "duration_s": 180}


@transaction.atomic
def give(arena, player, amount=10):
    purse = mw.purse(player.wallet.address)
    mw.move(str(uuid4()), mw.SUPPLY, purse, amount * UNIT, Reason.MW_EARNED, now=arena.clock.now)
    return player


def bet(arena, room, seat, amount):
    return back(arena, room, seat, amount, give(arena, arena.player(0)))


def balances(bets):
    return [mw.balance(each.address) / UNIT for each in bets]


def assert_holdings_agree():
    held = Account.objects.filter(kind=Kind.MW_HELD, balance__gt=0).values_list("label", "balance")
    assert {label: units for label, units in held_units().items() if units} == dict(held)


def resealed(record, **changes):
    record = {name: value for name, value in (record | changes).items() if value is not None}
    return record | {"checksum": record_format.checksum(record)}


@pytest.fixture
def final(arena, monkeypatch):
    monkeypatch.setattr(games.default(), "bets_in_mw", True)
    arena.started(2, tickets=0)
    return arena.rooms[0]


@pytest.mark.postgresql
def test_backers_of_a_races_winner_share_the_other_mw_with_no_fee(paddock, client, monkeypatch):  # noqa: F811
    monkeypatch.setattr(paying, "BETS_AT_ONCE", 2)
    arena = paddock.site
    arena.started(4, **FREE_HEATS)
    [room] = arena.rooms
    bets = [bet(arena, room, seat, amount) for seat, amount in [(0, 6), (1, 6), (2, 3), (2, 1)]]
    assert held_units() == {f"pool:{room.pk}": 16 * UNIT}
    assert "×4" in client.get(f"/pools/{room.pk}/").text
    Wallet.objects.filter(address=bets[3].address).delete()
    winner = bets[2].seat_id
    paddock.start(room)
    losers = room.seats.exclude(pk=winner).values_list("run__seat", flat=True)
    paddock.race(room, quits={seat: 210 + seat for seat in losers})
    for _ in range(4):
        paddock.wait(2)
        assert_holdings_agree()
    assert (balances(bets), held_units()) == ([4, 4, 19, 13], {})
    assert not Stake.objects.exists()
    assert not Payout.objects.filter(mode="pool").exists()
    assert "3 MW back, and 9 MW more" in bets[2].player.notifications.get().text
    client.force_login(bets[2].player)
    assert "<b>9 MW</b> more" in client.get(f"/pools/{room.pk}/").text
    assert "+9 MW" in client.get("/pools/").text


def test_a_pool_that_is_partly_paid_holds_what_it_still_owes(arena, final, monkeypatch):
    monkeypatch.setattr(paying, "BETS_AT_ONCE", 2)
    for seat, amount in [(0, 1), (1, 4), (0, 3)]:
        bet(arena, final, seat, amount)
    arena.play()
    paying.step(final.pk, arena.clock.now)
    assert held_units() == {f"pool:{final.pk}": 6 * UNIT}
    assert_holdings_agree()


@pytest.mark.parametrize(
    ("cause", "outcome"), [("absence", "walkover"), ("staff", "void"), ("ban", "cancelled")]
)
def test_all_mw_goes_back(arena, final, cause, outcome):
    bets = [bet(arena, final, seat, 4) for seat in (0, 1)]
    assert "chance of a prize" in closing.obstacle(bets[0].player)
    if cause == "staff":
        intervening.cancel(event_id=Event.objects.get().pk, now=arena.clock.now)
        arena.wait()
    else:
        arena.play(lambda seed: 1 if seed == 1 else ABSENT if cause == "absence" else 0)
    Player.objects.filter(username="p1").update(is_active=cause != "ban")
    pay(arena)
    assert (Pool.objects.get().outcome, balances(bets), held_units()) == (outcome, [10, 10], {})
    assert is_accepted(in_python(json.loads(Pool.objects.get().record.text)))
    assert closing.obstacle(bets[0].player) is None


def test_the_record_names_its_coin_and_only_one_in_mw_can_be_cancelled(arena, final, in_browser_code):  # noqa: F811
    for seat in (0, 1):
        bet(arena, final, seat, 4)
    arena.play()
    pay(arena)
    paid = json.loads(Pool.objects.get().record.text)
    cancelled = resealed(paid, result=paid["result"] | {"outcome": "cancelled", "gains_units": [0, 0]})
    assert paid["coin"] == "mw"
    good = [paid, cancelled, resealed(paid, coin=None)]
    bad = [resealed(cancelled, coin=coin) for coin in (None, "tickets")]
    bad += [resealed(paid, coin="gold"), resealed(paid, result=paid["result"] | {"outcome": "cancelled"})]
    for answers in (map(in_python, good + bad), in_browser_code(good + bad)):
        assert list(map(is_accepted, answers)) == [True] * len(good) + [False] * len(bad)


def test_a_bet_takes_only_a_wallet_with_enough_mw_and_a_refused_one_costs_nothing(arena, final, client):
    spectator, page = give(arena, arena.player(0)), f"/pools/{final.pk}/"
    form = {"seat": final.seats.all()[0].pk, "mw": 2, "once": uuid4()}
    Player.objects.update(adult_since=None)

    def refusal(player, **changes):
        client.force_login(player)
        answer = client.post(page, form | changes)
        assert answer.status_code == 400
        return answer.text

    resting = give(arena, arena.player(0))
    limits.exclude([resting.wallet.address], until=arena.clock.now + timedelta(days=1))
    assert "during your break" in refusal(resting)
    assert "Entrants cannot bet" in refusal(give(arena, arena.players[0]))
    assert "Connect a wallet first" in refusal(Player.objects.create(username="new"))
    assert "Choose from 1 to 100" in refusal(spectator, mw=101)
    too_much = refusal(spectator, mw=11)
    assert "You need 11 MW and have 10" in too_much
    assert 'href="/race/collection/"' in too_much
    assert not Pool.objects.exists()
    assert [client.post(page, form).status_code for _ in range(2)] == [302, 302]
    assert "You have <b>8 MW</b>" in client.get(page).text
    PoolSettings.objects.update(pools_are_on=False)
    assert "are off" in refusal(give(arena, arena.player(0)))
    assert held_units() == {f"pool:{final.pk}": 2 * UNIT}


@pytest.mark.parametrize(
    ("game_key", "tickets", "has_creator", "takes_bets"),
    [("race", 0, False, True), ("race", 0, True, False), ("race", 1, True, True), (None, 0, False, False)],
)
def test_a_free_event_takes_bets_only_if_it_is_the_sites_own_race(
    arena, game_key, tickets, has_creator, takes_bets
):
    terms = {"game_key": game_key or games.default_key(), "tickets": tickets}
    arena.started(4, **FREE_HEATS | terms, creator=arena.player() if has_creator else None)
    assert betting.open_matches(arena.clock.now).exists() == takes_bets
    if not takes_bets:
        with pytest.raises(Refusal):
            bet(arena, arena.rooms[0], 0, 1)


def test_the_demos_bots_bet_mw_only_if_they_have_some(arena, final):
    rich = hiring.create(Strength.HARD, now=arena.clock.now)
    bots.keep_alive(arena.clock.now)
    assert not Bet.objects.exists()
    Wallet.objects.create(player=rich, address=f"0x{99:040}")
    give(arena, rich, 1)
    bots.keep_alive(arena.clock.now)
    assert list(Bet.objects.values_list("player", "units")) == [(rich.pk, UNIT)]
