from dataclasses import replace
from functools import reduce
from itertools import pairwise
from random import Random

import pytest

from engine.rules import AWAY, BACK, QUIT, IllegalMove, Move
from race.rules import RULES, advantage
from race.rules.course import BURST, HIGH, LEGEND, LOW, RESET, RING, SUNK, WALL, lay_out
from race.rules.equipment import BEST_POWER, MAX_LEVEL, broom_speed, spell_power
from race.rules.spells import AI, HALF_BLOOD, SORCERER, SPELLS, WARLOCK, WITCH
from race.rules.state import Gear
from race.signs import signs_of
from tests.race.track import SPEED, after, do, flown, flying


def refused(race, kind, seat=0, **args):
    with pytest.raises(IllegalMove) as illegal:
        do(race, kind, seat, **args)
    return illegal.value.foul


def begun(seed, count=9, **gear):
    chance = Random(seed)
    seats = [Gear.on_loan(*(chance.randrange(5) for _ in range(3)), **gear)._asdict() for _ in range(count)]
    return RULES.begin(chance.randbytes(32), {}, seats)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("dark scissors paper", 1),
        ("paper light rock", 1),
        ("paper paper rock", 2),
        ("paper rock rock", 0),
        ("light light dark", 2),
        ("dark dark light", 2),
        ("light dark rock", -1),
        ("rock scissors paper", -1),
        ("rock rock paper", -2),
    ],
)
def test_advantage(words, expected):
    assert advantage(*words.split()) == expected


def test_each_wizard_starts_in_a_lane_of_its_own_that_the_seed_draws():
    starts = [begun(seed).lanes for seed in range(10)]
    assert {tuple(sorted(lanes)) for lanes in starts} == {tuple(range(9))}
    assert len(set(starts)) == 10
    assert sorted(begun(0, 2).lanes) == [3, 4]


def test_people_have_ten_seconds_to_prepare_in_which_nothing_moves():
    race = after(begun(1), 199)
    assert refused(race, "left") == "not_started"
    assert {each.z for each in after(race, 1).wizards} == {0}
    assert min(each.z for each in after(race, 2).wizards) > 0


@pytest.mark.parametrize(
    "gear",
    [{"wizard": 5}, {"spell1": -1}, {"affinity2": 5}, {"broom": 999}, {"power2": BEST_POWER + 1}, {"bot": 4}],
)
def test_no_race_begins_with_unknown_gear(gear):
    with pytest.raises(ValueError, match="No wizard"):
        RULES.begin(bytes(32), {}, [Gear.on_loan(0, 0, 0)._asdict() | gear])


def test_every_course_has_a_way_round_each_wall_and_one_legendary_spell():
    courses = [lay_out(key) for key in range(60)]
    assert {course.map for course in courses} == {0, 1, 2}
    for course in courses:
        assert not any(pair == (WALL, WALL) for row in course.rows for pair in pairwise(row.cells))
        assert sum(bool({LEGEND, LEGEND + SUNK} & set(row.cells)) for row in course.rows) == 1


def test_a_lane_is_changed_unless_a_wizard_is_alongside_or_it_is_the_last():
    race = flying((0, 0), (1, 1), (3, 50))
    assert [refused(race, "left"), refused(race, "right"), refused(race, "left", 1)] == ["blocked"] * 3
    assert [each.lane for each in do(race, "right", 1).wizards] == [0, 2, 3]


@pytest.mark.parametrize(
    ("cell", "clears"), [(LOW, {"jump"}), (HIGH, {"dive"}), (WALL, set()), (RING, {"jump", "dive", None})]
)
def test_an_obstacle_is_cleared_only_in_its_own_way(cell, clears):
    race = flying((4, 0), rows=[(10, cell)])
    ends = {kind: after(do(race, kind) if kind else race, 20).wizards[0] for kind in ("jump", "dive", None)}
    assert {kind for kind, me in ends.items() if not me.crashes} == clears
    assert all((me.z < 17 * SPEED) == bool(me.crashes) for me in ends.values())


def test_a_jump_is_over_after_700_ms():
    race = do(flying((4, 0)), "jump")
    assert refused(after(race, 13), "jump") == "cooldown"
    assert after(race, 14).wizards[0].air == 0


@pytest.mark.parametrize(("sunk", "reach", "miss"), [(0, "jump", "dive"), (SUNK, "dive", "jump")])
def test_power_ups_have_to_be_reached(sunk, reach, miss):
    def taken(cell, kind):
        race = do(flying((4, 0), (5, 10), rows=[(5, cell + sunk)]), "cast", slot=0, target=1)
        return after(do(race, kind), 5).wizards[0]

    assert taken(RESET, reach).spell1_wait == 0 < taken(RESET, miss).spell1_wait
    assert taken(BURST, reach).surge > taken(BURST, miss).surge == 0
    assert taken(LEGEND, reach).has_legend > taken(LEGEND, miss).has_legend


@pytest.mark.parametrize("place", [(4, 10), (6, 10), (5, 40), (5, -20)])
def test_a_spell_needs_a_rival_in_range_in_the_next_lane(place):
    assert refused(flying((4, 0), place), "cast", slot=0, target=1) == "out_of_range"


def test_a_spell_flies_at_least_600_ms_and_cannot_be_dodged():
    assert min(spell.flight for spell in SPELLS) >= 12
    race = do(flying((4, 0), (5, 10)), "cast", slot=0, target=1)
    assert refused(race, "cast", slot=0, target=1) == "cooldown"
    race = do(after(do(race, "right", 1), SPELLS[0].flight - 1), "jump", 1)
    assert race.wizards[1].slow == 0
    assert after(race, 1).wizards[1].slow == SPELLS[0].power


@pytest.mark.parametrize(("target", "halves"), [(AI, 3), (WARLOCK, 2), (HALF_BLOOD, 1)])
def test_advantage_scales_a_hit_from_half_to_one_and_a_half(target, halves):
    race = replace(flying((4, 0), (5, 10)), gear=(Gear.on_loan(WARLOCK, 0, 0), Gear.on_loan(target, 0, 0)))
    hit = after(do(race, "cast", slot=0, target=1), SPELLS[0].flight)
    assert hit.wizards[1].slow == SPELLS[0].power * halves // 2


def test_reflect_is_a_complete_defence_for_a_second_and_sends_the_spell_back():
    flight = SPELLS[0].flight
    race = do(flying((4, 0), (5, 10)), "cast", slot=0, target=1)
    in_time, too_soon = (after(do(after(race, ticks), "reflect", 1), 2 * flight) for ticks in (flight - 5, 0))
    assert [each.struck for each in in_time.wizards] == [1, 0]
    assert [each.struck for each in too_soon.wizards] == [0, 1]
    assert refused(in_time, "reflect", 1) == "cooldown"


def test_a_wizard_accelerates_three_times_with_a_long_cooldown():
    race = flying((4, 0))
    for _ in range(3):
        race = after(do(race, "boost"), 299)
        assert refused(race, "boost") == "cooldown"
        race = after(race, 1)
    assert refused(after(race, 400), "boost") == "cooldown"


def test_ramming_passes_and_slows_the_one_ahead_but_gains_less_than_an_open_lane():
    rammer, rammed = after(do(flying((4, 0), (4, 4)), "boost"), 60).wizards
    alone, beside = after(do(flying((4, 0), (0, 4)), "boost"), 60).wizards
    assert rammed.z < rammer.z < alone.z
    assert rammed.z < beside.z


def test_nobody_is_passed_or_pushed_in_their_own_lane_without_accelerating():
    race = flying((4, 0), (4, 5))
    race.wizards[1].slow = 60
    behind, ahead = after(race, 50).wizards
    assert behind.z < ahead.z == after(replace(race, wizards=race.wizards[1:]), 50).wizards[0].z


@pytest.mark.parametrize("kind", [WARLOCK, HALF_BLOOD, AI, SORCERER])
def test_an_ability_gains_ground_and_has_a_cooldown(kind):
    race = flying((4, 0), wizard=kind)
    used = after(do(race, "ability"), 100)
    assert used.wizards[0].z > after(race, 100).wizards[0].z
    assert refused(used, "ability") == "cooldown"


def test_a_warlock_smashes_through_and_an_ai_shakes_off_a_hit():
    warlock = after(do(flying((4, 0), rows=[(10, WALL)], wizard=WARLOCK), "ability"), 20)
    assert warlock.wizards[0].crashes == 0
    (race := flying((4, 0), wizard=AI)).wizards[0].slow = 40
    assert do(race, "ability").wizards[0].slow == 0


def test_a_witch_curses_the_leader_in_any_lane():
    race = after(do(flying((0, 0), (1, 10), (8, 200), wizard=WITCH), "ability"), 30)
    assert [each.struck for each in race.wizards] == [0, 0, 1]


def test_a_better_broom_is_faster():
    assert after(flying((4, 0), broom=1020), 50).wizards[0].speed == SPEED * 102 // 100


@pytest.mark.parametrize(("worth", "loan"), [(broom_speed, 1000), (spell_power, 100)])
def test_equipment_starts_as_the_loan_and_each_level_adds_the_same(worth, loan):
    assert worth(0, 1) == loan < worth(100, 1)
    [step] = {
        worth(strength, n + 1) - worth(strength, n) for strength in range(101) for n in range(1, MAX_LEVEL)
    }
    assert step > 0


@pytest.mark.parametrize(("slot", "ticks"), [(0, 40 * 5 * 120 // 400), (1, 32 * 2 * 130 // 400)])
def test_a_spell_hits_with_its_own_affinity_and_power(slot, ticks):
    """Between two warlocks, paper has an advantage of 1, and scissors one of −1 less 1 for the caster."""
    race = flying((4, 0), (5, 10), affinity1=1, power1=120, affinity2=2, power2=130)
    assert after(do(race, "cast", slot=slot, target=1), SPELLS[slot].flight).wizards[1].slow == ticks


def test_a_reflected_spell_keeps_the_power_of_its_caster():
    race, flight = flying((4, 0), (5, 10)), SPELLS[0].flight
    race.gear = (race.gear[0]._replace(power1=130), race.gear[1]._replace(power1=110))
    race = do(after(do(race, "cast", slot=0, target=1), flight - 5), "reflect", 1)
    assert after(race, 5 + flight).wizards[0].slow == SPELLS[0].power * 130 // 100


def test_the_comet_and_the_curse_have_plain_power():
    race = flying((4, 0), (5, 10), wizard=WITCH, power1=130, power2=130)
    race.wizards[0].has_legend = 1
    assert [bolt.power for bolt in do(do(race, "cast", slot=1, target=1), "ability").bolts] == [100, 100]


def test_a_photo_finish_is_decided_within_the_tick():
    race = flying((0, 0), (5, 0), length=100_000)
    race.wizards[1].z = 100
    done = after(race, 100)
    assert RULES.places(done) == [2, 1]
    assert 0 < done.wizards[0].time_ms - done.wizards[1].time_ms < 50


def test_a_race_ends_30_seconds_after_its_winner():
    race = after(flying((0, 0), (5, 4999), length=5_000_000), 600)
    assert RULES.places(race) is None
    assert RULES.places(after(race, 1)) == [2, 1]


def test_whoever_leaves_loses_and_a_bot_flies_on():
    race = do(flying((0, 90), (5, 0), rows=[(95, RING)], length=200_000), QUIT)
    assert refused(race, "jump") == "not_playing"
    done = after(race, 300)
    assert done.wizards[0].time_ms < done.wizards[1].time_ms
    assert RULES.places(done) == [2, 1]
    assert RULES.standing(done, 0)[::5] == (450, "quit")


def test_a_lost_connection_has_15_seconds_to_come_back():
    race = do(flying((0, 0), (5, 0)), AWAY)
    assert refused(race, "jump") == "not_playing"
    assert RULES.is_steered(do(after(race, 300), BACK), 0)
    assert refused(after(race, 301), BACK) == "not_playing"


def test_nobody_waits_for_the_bots_after_the_last_person_has_left():
    race = RULES.begin(
        bytes(32), {}, [Gear.on_loan(0, 0, 0)._asdict(), Gear.on_loan(1, 1, 1, bot=2)._asdict()]
    )
    done = do(after(race, 150), QUIT)
    assert (RULES.places(done), done.at_ms) == ([2, 1], 7500)


def test_nobody_can_fly_a_bots_wizard_or_one_that_is_not_there():
    race = after(begun(1, bot=1), 150)
    assert {refused(race, "jump", seat) for seat in (0, 9, -1, None)} == {"not_playing"}


def test_a_move_leaves_the_state_before_it_as_it_was():
    race = after(begun(2, bot=3), 400)
    seen = RULES.view(race, None, 0)
    after(race, 100)
    assert RULES.view(race, None, 0) == seen


@pytest.mark.parametrize("seed", range(3))
def test_a_race_takes_about_90_seconds(seed):
    done = after(begun(seed, bot=2), 10_000)
    assert 75_000 < min(each.time_ms for each in done.wizards) < 100_000


def test_jumps_at_one_and_the_same_tick_are_a_sign_of_a_program():
    first = flying((4, 0), rows=[(60 * row, LOW) for row in range(1, 21)], length=1_300_000)
    first.wizards[0].boosts, first.wizards[0].ability_wait = 0, 10**4
    moves, _ = flown(first, {0: 3})
    assert [sign.is_strong for sign in signs_of(reduce(RULES.apply, moves, first), 0)] == [False]
    by_hand = [move._replace(at_ms=move.at_ms - 50 * (n % 4)) for n, move in enumerate(moves)]
    assert signs_of(reduce(RULES.apply, by_hand, first), 0) == []


@pytest.mark.parametrize(("ticks", "expected"), [(1, [True]), (8, [])])
def test_answering_every_spell_at_once_is_a_sign_of_a_program(ticks, expected):
    first, moves = flying((4, 0), (5, 0), spell1=3), []
    first.course = first.course._replace(speed=0)  # So that they stay in range.
    for at_ms in range(0, 50_000, 10_000):
        moves += [
            Move("cast", at_ms, {"slot": 0, "target": 1}, 0),
            Move("reflect", at_ms + 50 * ticks, {}, 1),
        ]
    assert [sign.is_strong for sign in signs_of(reduce(RULES.apply, moves, first), 1)] == expected
