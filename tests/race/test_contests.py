"""The race in the formats that pay, and who is paid when things go wrong."""

import pytest
from django.core.exceptions import ValidationError

from core.refusals import Refusal
from engine.fairplay.models import Hold
from engine.models import Lease, LoggedMove, Prize
from engine.outages.heartbeat import beat
from engine.review import deciding
from engine.rules import TICK, Move
from engine.ticks import chunks
from players.models import Player
from race.plugin import BroomRace
from race.rules import RULES
from race.rules.equipment import BEST_BROOM, BEST_POWER
from race.rules.state import Gear
from rooms import closing, joining, quick
from rooms.models import Stop
from tests.fairplay.test_verify import changed, in_python, is_accepted
from tests.race.track import flown
from tournaments.models import DailyHeats
from wallet.amounts import UNIT


def prizes_by_place(final):
    """In tickets."""
    seats = {f"p{seat + 1}": place for seat, place in enumerate(RULES.places(final))}
    won = Prize.objects.exclude(status=Prize.Status.VOID)
    return {seats[prize.player.username]: prize.units / UNIT for prize in won}


@pytest.mark.parametrize(("size", "expected"), [(2, {1: 4}), (4, {1: 8}), (5, {1: 5, 2: 3, 3: 2})])
def test_the_first_three_share_the_pot_from_five_seats(paddock, verified, size, expected):
    final = paddock.race(room := paddock.room(size))
    assert paddock.wait(2, room) == "finished"
    assert prizes_by_place(final) == expected
    assert room.winner_units == expected[1] * UNIT
    record = verified(room.game)
    assert sorted(filter(None, record["result"]["prizes_units"])) == sorted(
        UNIT * n for n in expected.values()
    )
    paddock.site.assert_all_accounted_for()


def test_a_record_with_other_gear_or_another_input_does_not_verify(paddock, verified, in_browser_code):
    paddock.race(room := paddock.room(5))
    paddock.wait(2)
    record = verified(room.game)
    winner_takes_all = {"prizes_units": [10 * UNIT * (place == 1) for place in record["result"]["places"]]}
    forged = [
        changed(record, ("players", 0, "broom"), lambda speed: speed + 1),
        changed(record, ("players", 1, "bot"), lambda _: 3),
        changed(record, ("players", 1, "bot"), lambda _: 7),
        changed(record, ("players", 2, "spell1"), lambda _: 99),
        changed(record, ("match", "paid_places"), lambda _: 1)
        | {"result": record["result"] | winner_takes_all},
        changed(record, ("moves",), lambda moves: moves[1:]),
    ]
    for answer in [*map(in_python, forged), *in_browser_code(forged)]:
        assert not is_accepted(answer)
        assert "checksum" not in answer


def test_own_gear_verifies_only_where_the_terms_allow_it_and_up_to_the_best(
    paddock, verified, in_browser_code, monkeypatch
):
    best = Gear(0, 1, 2, 3, 4, BEST_BROOM, BEST_POWER, BEST_POWER)._asdict()
    monkeypatch.setattr(BroomRace, "terms", lambda self, is_staked: {"own_gear": 1})
    monkeypatch.setattr(BroomRace, "fit_out", lambda self, run, player: setattr(run, "loadout", best))
    paddock.race(room := paddock.room(2))
    paddock.wait(2)
    record = verified(room.game)
    on_loan = [record | {"terms": terms} for terms in ({}, {"own_gear": 0}, {"own_gear": 2})]
    too_good = [
        changed(record, ("players", 1, name), lambda value: value + 1)
        for name in ("broom", "power1", "power2", "affinity2")
    ]
    for forged, words in ((on_loan, "is on loan"), (too_good, "wizard has")):
        for answer in [*map(in_python, forged), *in_browser_code(forged)]:
            assert words in answer


@pytest.mark.parametrize(("stayers", "expected"), [(2, {1: 6.25, 2: 3.75}), (1, {1: 10})])
def test_a_podium_has_no_place_for_those_who_left(paddock, verified, stayers, expected):
    final = paddock.race(room := paddock.room(5), quits={seat: 300 + seat for seat in range(5 - stayers)})
    paddock.wait(2)
    assert prizes_by_place(final) == expected
    verified(room.game)


def test_whoever_left_cannot_join_another_race_for_five_minutes(paddock):
    paddock.race(paddock.room(2), quits={0: 250}, until_tick=300)
    paddock.wait(1)
    leaver, other = paddock.site.players[0], paddock.open(3, tickets=0)
    with pytest.raises(Refusal, match="left your last game early"):
        joining.join_room(room_id=other.pk, player=leaver, now=paddock.clock.now)
    paddock.wait(298)
    with pytest.raises(Refusal, match="left your last game early"):
        quick.seek(player=leaver, game_key="race", tickets=0, now=paddock.clock.now)
    paddock.wait(3)
    assert joining.join_room(room_id=paddock.open(3, tickets=0).pk, player=leaver, now=paddock.clock.now)


def test_players_who_never_come_share_the_pot(paddock, verified):
    room = paddock.room(2)
    assert paddock.wait(7, room) == "playing"
    assert not LoggedMove.objects.exists()
    paddock.wait(20)
    # The pause, the time to prepare, and the time to come back.
    assert paddock.wait(3 + 10 + 14, room) == "playing"
    paddock.wait(2)
    assert paddock.wait(2, room) == "finished"
    assert sorted(paddock.site.prizes) == [("p1", 2), ("p2", 2)]
    verified(room.game)


def test_a_banned_winners_prize_is_held(paddock):
    final = paddock.race(paddock.room(5))
    Player.objects.filter(username=f"p{RULES.places(final).index(1) + 1}").update(is_active=False)
    paddock.wait(2)
    assert Hold.objects.get(is_strong=True).prize.units == 5 * UNIT


def test_a_race_that_staff_stop_gives_every_stake_back_and_its_holder_loses_it(paddock, verified):
    final = paddock.race(room := paddock.room(5), until_tick=600)
    closing.close_if_over(room_id=room.pk, now=paddock.clock.now, abort=Stop.STAFF)
    later = final.at_ms + 50
    assert chunks.store(paddock.held, [Move(TICK, later)], later, pause=False, wake=False) is None
    assert paddock.site.tickets == [20] * 5
    assert verified(room.game)["result"]["outcome"] == "void"


def test_one_process_holds_a_race_until_its_lease_runs_out(paddock):
    final = paddock.race(room := paddock.room(2), until_tick=600)
    paddock.wait(2)
    assert chunks.take(paddock.run(room)) is None
    paddock.wait(2)
    heir, stored = chunks.take(paddock.run(room))
    assert stored.state == final
    assert (heir.game.elapsed_ms(paddock.clock.now), heir.game.paused_for_ms(paddock.clock.now)) == (
        30_000,
        3000,
    )
    assert chunks.store(paddock.held, [Move(TICK, 30_050)], 30_050, pause=False, wake=False) is None
    assert Lease.objects.get().holder == heir.holder


def test_a_short_outage_pauses_a_race_where_it_was(paddock, verified):
    halfway = paddock.race(room := paddock.room(2), until_tick=900)
    paddock.clock.move(seconds=60)
    beat(now=paddock.clock.now)
    paddock.wait(10)
    held, stored = chunks.take(paddock.run(room))
    assert (stored.state, held.game.paused_for_ms(paddock.clock.now)) == (halfway, 5000)
    moves, final = flown(halfway, {0: 3, 1: 3})
    assert chunks.store(held, moves, final.at_ms, pause=False, wake=True)
    assert paddock.wait(120, room) == "finished"
    assert prizes_by_place(final) == {1: 4}
    verified(room.game)


def test_a_long_outage_gives_every_stake_back(paddock):
    paddock.race(room := paddock.room(5), until_tick=900)
    paddock.clock.move(seconds=200)
    beat(now=paddock.clock.now)
    assert chunks.take(paddock.run(room)) is None
    assert paddock.wait(2, room) == "void"
    assert paddock.site.tickets == [20] * 5


def test_a_holder_pauses_its_race_while_the_site_cannot_be_reached(paddock):
    paddock.race(paddock.room(2), until_tick=900)
    paddock.clock.move(seconds=6)
    held = chunks.store(paddock.held, [], 45_000, pause=False, wake=False)
    assert held.game.elapsed_ms(paddock.clock.now) == 45_000


def test_a_room_has_at_most_nine_seats(paddock):
    with pytest.raises(Refusal, match="3 to 9 seats"):
        paddock.open(10)


def test_the_final_of_heats_pays_its_podium(paddock, verified):
    event = paddock.site.started(5, game_key="race", format="heats", places=9, tickets=2, duration_s=180)
    [room] = paddock.site.rooms
    final = paddock.race(paddock.start(room))
    paddock.wait(2)
    paddock.wait(2)
    event.refresh_from_db()
    assert event.ended_at
    assert prizes_by_place(final) == {1: 5, 2: 3, 3: 2}
    verified(room.game)
    paddock.site.assert_all_accounted_for()


def test_a_race_that_nobody_took_up_loses_no_time_and_resumes_after_a_countdown(paddock):
    paddock.race(room := paddock.room(2), until_tick=600)
    paddock.wait(9)
    assert [each.away for each in paddock.state(room).wizards] == [1, 1]
    paddock.wait(13)
    held, stored = chunks.take(paddock.run(room))
    assert (stored.at_ms, held.game.paused_for_ms(paddock.clock.now)) == (40_000, 3000)
    assert not any(each.left for each in stored.state.wizards)


def test_voiding_the_winner_brings_no_leaver_onto_the_podium(paddock):
    final = paddock.race(paddock.room(5), quits={0: 300, 1: 301, 2: 302})
    Player.objects.filter(username=f"p{RULES.places(final).index(1) + 1}").update(is_active=False)
    paddock.wait(2)
    staff = Player.objects.create(username="boss", is_staff=True, is_superuser=True)
    void = {"status": Hold.Status.VOID, "staff": staff, "why": "A program."}
    deciding.decide(hold_id=Hold.objects.get().pk, now=paddock.clock.now, **void)
    assert prizes_by_place(final) == {2: 10}


def test_daily_heats_too_short_for_a_race_are_refused(db):
    DailyHeats(game_key="race", duration_s=180).clean()
    with pytest.raises(ValidationError, match="shorter than this game needs"):
        DailyHeats(game_key="race", duration_s=60).clean()
