"""What a holder does with inputs, between two chunks."""

from functools import reduce

from engine.rules import AWAY, BACK, TICK
from engine.ticks.table import MAX_WAITING, Input, Table
from race.rules import RULES
from tests.race.track import flying


def table_of(*places):
    return Table(RULES, flying(*places), len(places))


def run(table, ticks, *, present=(0, 1)):
    fouls = []
    for _ in range(ticks):
        for seat in present:
            table.hear(seat, None)
        fouls += table.tick()
    return fouls


def test_an_input_counts_at_its_tick_and_a_late_one_at_the_next():
    table = table_of((0, 0), (5, 0))
    run(table, 10)
    table.hear(0, Input(14, "jump", {}))
    table.hear(1, Input(3, "dive", {}))
    run(table, 10)
    chunk = [(move.kind, move.at_ms, move.seat) for move in table.cut_chunk()]
    assert chunk == [("dive", 550, 1), ("jump", 700, 0), (TICK, 1000, None)]
    assert table.heard == [14, 3]


def test_the_chunks_fold_to_the_holders_state():
    table, moves = table_of((4, 0), (5, 9)), []
    for turn, kind in enumerate(["cast", "reflect", "left", "boost", "jump", "quit"]):
        table.hear(turn % 2, Input(0, kind, {"slot": 0, "target": 1} if kind == "cast" else {}))
        run(table, turn + 1)
        moves += table.cut_chunk() + table.cut_chunk()
    assert reduce(RULES.apply, moves, flying((4, 0), (5, 9))) == table.state
    assert table.stopped == [1]


def test_bad_inputs_are_refused_and_change_nothing():
    table, quiet = table_of((0, 0), (5, 0)), table_of((0, 0), (5, 0))
    assert table.hear(0, Input(41, "jump", {})) == "too_early"
    table.hear(1, Input(1, "cast", {"slot": 0, "target": 0}))
    refusals = [table.hear(0, Input(1, "left", {})) for _ in range(100)]
    assert refusals == [""] * MAX_WAITING + ["too_many"] * (100 - MAX_WAITING)
    assert sorted(run(table, 50)) == [(0, "blocked")] * MAX_WAITING + [(1, "out_of_range")]
    run(quiet, 50)
    assert (table.state, table.cut_chunk()) == (quiet.state, quiet.cut_chunk())


def test_a_silent_seat_goes_to_the_bot_until_it_is_heard_again():
    table = table_of((0, 0), (5, 0))
    run(table, 100, present=[1])
    assert not RULES.is_steered(table.state, 0)
    table.hear(0, Input(0, "reflect", {}))
    assert run(table, 1) == []
    assert [(move.kind, move.at_ms) for move in table.cut_chunk()] == [
        (AWAY, 2550),
        (BACK, 5050),
        ("reflect", 5050),
    ]


def test_a_new_holder_does_not_take_a_lost_player_for_returned():
    table = table_of((0, 0), (5, 0))
    run(table, 60, present=[1])
    heir = Table(RULES, table.state, 2)
    run(heir, 300, present=[1])
    assert heir.stopped == [0]
