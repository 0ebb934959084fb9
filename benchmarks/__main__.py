import argparse
import inspect
import json
from collections.abc import Callable

from benchmarks import (
    arcade,
    churn,
    fairplay,
    frames,
    gas,
    hands,
    ledger,
    lobby,
    moves,
    node,
    pages,
    progress,
    race,
    screen,
    start,
    timers,
    tournament,
)
from benchmarks.figures import measure as measure_figures

NUMBERS = {
    "players": "how many play",
    "seconds": "of measuring",
    "seats": "put this many of the players in one room",
    "spectators": "of that room or of the tournament, or pages on the lobby",
    "newcomers": "this many a second ask for a game, while the site is full",
}
SWITCHES = {
    "browsing": "players and spectators also have their pages open",
    "servers": "on PostgreSQL, Redis and Celery",
}
BENCHMARKS: dict[str, Callable[..., dict[str, float]]] = {
    "start": start.measure,
    "screen": screen.measure,
    "moves": moves.measure,
    "churn": churn.measure,
    "tournament": tournament.measure,
    "race": race.measure,
    "arcade": arcade.measure,
    "frames": frames.measure,
    "balance": race.balance,
    "equipment": race.equipment,
    "lobby": lobby.measure,
    "pages": pages.measure,
    "timers": timers.measure,
    "gas": gas.measure,
    "hands": hands.measure,
    "fairplay": fairplay.measure,
    "ledger": ledger.measure,
    "node": node.measure,
    "progress": progress.measure,
    "figures": measure_figures,
}


def options_of(benchmark: str) -> list[str]:
    return list(inspect.signature(BENCHMARKS[benchmark]).parameters)


parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
parser.add_argument("--json", action="store_true", help="print one JSON object")
for option, meaning in (NUMBERS | SWITCHES).items():
    described = f"{meaning} (for {', '.join(name for name in BENCHMARKS if option in options_of(name))})"
    if option in NUMBERS:
        parser.add_argument(f"--{option}", help=described, type=int, metavar="N")
    else:
        parser.add_argument(f"--{option}", help=described, action="store_true")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"no benchmark is named {', '.join(unknown)}")

figures: dict[str, float] = {}
for name in arguments.names or BENCHMARKS:
    given = {
        option: value for option in options_of(name) if (value := vars(arguments).get(option)) is not None
    }
    measured = BENCHMARKS[name](**given)
    # Where an earlier benchmark has a figure of the same name, this one's all get its own name in front.
    prefix = f"{name}_" if measured.keys() & figures.keys() else ""
    figures |= {prefix + figure: value for figure, value in measured.items()}
print(
    json.dumps(figures)
    if arguments.json
    else "\n".join(f"{name:40}{value:>10.10g}" for name, value in figures.items())
)
