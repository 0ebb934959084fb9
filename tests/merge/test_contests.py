"""2048 in the formats that pay, on the real ledger."""

from random import Random
from uuid import uuid4

import pytest

from arcade.merge.grid import options
from core.deadlines import work_until_idle
from core.refusals import Refusal
from engine import entropy, games
from engine.fairplay.models import Hold
from engine.models import Mode, Prize, Result
from engine.rules import QUIT, Move
from engine.runs import log
from engine.runs.starting import LEAD, start_run
from rooms import countdown, joining, opening, starting
from rooms.models import Room
from rounds import days, plays
from tests.merge.players import PEOPLE, PROGRAMS
from tests.tournaments.conftest import arena  # noqa: F401
from wallet.amounts import UNIT
from wallet.ledger import books


@pytest.fixture
def site(arena, monkeypatch):  # noqa: F811
    monkeypatch.setattr(entropy, "source", Random(0))
    return arena


def wait(site, seconds):
    site.stay_up(seconds)
    work_until_idle(now=site.clock.now)


def play(run, count, who=PEOPLE["hard bot"], *, quits=True):
    """Stores so many moves, and returns their points."""
    stored, chance, moves, points = log.read(run), Random(0), [], 0
    state = stored.state
    for _ in range(count):
        (keys, took_ms), possible = who(state, chance), options(state.grid)
        moves.append(Move(next(key for key in keys if key in possible), state.at_ms + round(took_ms)))
        points += possible[moves[-1].kind][1]
        state = stored.rules.apply(state, moves[-1])
    assert log.append(run, stored, moves + [Move(QUIT, state.at_ms)] * quits)
    return points


def buy_plays(site, player, game_key, tickets):
    now = site.clock.now
    number = days.current(game_key, now=now).number
    return days.buy(game_key=game_key, number=number, player=player, tickets=tickets, once=uuid4(), now=now)


def begin_play(site, player):
    run = plays.begin(game_key="merge", player=player, run_id=uuid4(), now=site.clock.now)
    return start_run(run_id=run.pk, player_bytes=bytes(16), now=site.clock.now - LEAD)


def open_duel(site, player, duration_s=180):
    terms = {"game_key": "merge", "mode": Mode.DUEL, "tickets": 3, "duration_s": duration_s, "wait_s": 300}
    return opening.open_room(Room(id=uuid4(), **terms), creator=player, now=site.clock.now)


def begin_match(site, room):
    """Its runs in seat order, once play has begun."""
    players = [seat.player for seat in room.seats.all()]
    for player in players:
        starting.get_ready(room_id=room.pk, player=player, player_bytes=None, now=site.clock.now)
    for player in players:
        countdown.board_connected(room_id=room.pk, player_id=player.pk, now=site.clock.now)
    return [seat.run for seat in Room.objects.get(pk=room.pk).seats.all()]


def duel(site):
    room = open_duel(site, site.player())
    joining.join_room(room_id=room.pk, player=site.player(), now=site.clock.now)
    return begin_match(site, room)


def test_a_daily_round_shares_out_its_own_pot_and_no_other(site):
    first, second, third = (site.player() for _ in range(3))
    today = buy_plays(site, first, "merge", 2).round
    buy_plays(site, second, "merge", 1)
    pictures = buy_plays(site, third, games.default_key(), 5).round
    assert [books.balance(each.takings) for each in (today, pictures)] == [3 * UNIT, 5 * UNIT]
    with pytest.raises(Refusal, match="no plays left"):
        begin_play(site, third)

    totals = {first: 0, second: 0}
    for player, count in ((first, 40), (second, 20), (first, 30)):
        totals[player] += play(begin_play(site, player), count)
        wait(site, 200)
    assert [(entry.player, entry.total) for entry in today.ranking] == list(totals.items())

    wait(site, (today.closes_at - site.clock.now).total_seconds() + 60)
    shares = {player.username: 3 * UNIT * total // sum(totals.values()) for player, total in totals.items()}
    assert site.prizes == [(name, units / UNIT) for name, units in shares.items()]
    assert books.balance(today.pot) == 3 * UNIT - sum(shares.values())
    assert books.balance(pictures.pot) == 5 * UNIT
    assert site.tickets == [18, 19, 15]


def test_a_daily_play_ends_after_three_minutes(site):
    buy_plays(site, player := site.player(), "merge", 1)
    points = play(run := begin_play(site, player), 20, quits=False)
    wait(site, 179)
    assert not Result.objects.exists()
    wait(site, 5)
    result = Result.objects.get()
    assert (result.score, result.ending, result.ended_at) == (points, "closed", run.game.instant(180_000))


def test_the_higher_score_takes_both_stakes_of_a_duel(site):
    first, second = duel(site)
    assert first.first_state() == second.first_state()
    scores = [play(first, 15, quits=False), play(second, 60)]
    wait(site, 200)
    assert list(Result.objects.order_by("run__seat").values_list("score", flat=True)) == scores
    assert (site.prizes, site.tickets) == ([("p2", 6)], [17, 17])
    assert Prize.objects.get().status == Prize.Status.WON
    site.assert_all_accounted_for()


def test_a_match_cannot_last_over_three_minutes(site):
    with pytest.raises(Refusal, match="Choose the times"):
        open_duel(site, site.player(), duration_s=300)


def test_a_programs_win_is_held(site):
    first, second = duel(site)
    play(first, 15)
    play(second, 150, PROGRAMS["fast"])
    wait(site, 200)
    hold = Hold.objects.get()
    assert (hold.player, hold.is_strong, hold.prize.status) == (second.player, True, Prize.Status.HELD)


def test_the_champion_of_a_knockout_takes_every_fee(site):
    event = site.started(4, game_key="merge", places=4, tickets=2, duration_s=60)
    for matches in (2, 1):
        rooms = site.rooms
        assert len(rooms) == matches
        for run in [run for room in rooms for run in begin_match(site, room)]:
            play(run, 50 if run.player.username == "p3" else 10 + run.seat * 10)
        wait(site, 80)
    event.refresh_from_db()
    assert event.tournaments.get().champion.player.username == "p3"
    # Two semi-finals and a final, with a fee of 2 from each side.
    assert site.prizes == [("p3", 12)]
    assert set(Result.objects.values_list("game_key", flat=True)) == {"merge"}
    site.assert_all_accounted_for()
