"""Races on a course that a test lays out itself."""

from engine.rules import TICK, Move
from race.rules import RULES, actions, pilot
from race.rules.course import EMPTY, LANES, Course, Row
from race.rules.state import TICK_MS, Gear, Race, Wizard

SPEED = 1500


def flying(*places, rows=(), length=10**7, spell1=0, **gear):
    """People at full speed, each at (lane, metres). `rows` are (metres, cell), the same in every lane."""
    laid = [Row(1000 * metres, (cell,) * LANES) for metres, cell in (*rows, (10**6, EMPTY))]
    wizards = [Wizard(lane, 1000 * metres, SPEED) for lane, metres in places]
    fitted = (Gear.on_loan(0, spell1, 1)._replace(**gear),) * len(places)
    return Race(Course(1, 0, length, SPEED, tuple(laid)), fitted, tuple(range(len(places))), 0, wizards)


def do(race, kind, seat=0, **args):
    return RULES.apply(race, Move(kind, race.at_ms, args, seat))


def after(race, ticks):
    return RULES.apply(race, Move(TICK, race.at_ms + ticks * TICK_MS))


def flown(race, levels, *, until_tick=10**4, quits=None):
    """The log of people who fly as bots of these levels do. `quits` has the ticks at which some leave."""
    moves = []
    while not race.ending and race.tick < until_tick:
        for seat, level in levels.items():
            if race.ending or not RULES.is_steered(race, seat):
                continue
            if (quits or {}).get(seat) == race.tick:
                moves.append(Move("quit", race.at_ms, {}, seat))
            elif (action := pilot.choose(race, seat, level)) and not actions.foul_of(race, seat, action):
                args = {"slot": action.slot, "target": action.target} if action.kind == "cast" else {}
                moves.append(Move(action.kind, race.at_ms, args, seat))
            else:
                continue
            race = RULES.apply(race, moves[-1])
        race = race if race.ending else after(race, 1)
    if not moves or moves[-1].at_ms < race.at_ms:
        moves.append(Move(TICK, race.at_ms))
    return moves, race
