import argparse
import json
from collections.abc import Callable
from typing import Any

from benchmarks import fairplay, gas, ledger, moves, progress, screen, start, timers

LOAD = {
    "players": "in duels (default: %(default)s)",
    "seconds": "of measuring (default: %(default)s)",
    "seats": "put this many of the players in one room",
    "spectators": "of that room",
    "newcomers": "this many a second ask for a game, while the site is full",
    "browsing": "players and spectators also fetch what their pages would",
    "servers": "on PostgreSQL, Redis and Celery",
}
BENCHMARKS: dict[str, Callable[[], dict[str, float]]] = {
    "start": start.measure,
    "screen": screen.measure,
    "moves": lambda: moves.measure(moves.Load(**{name: vars(arguments)[name] for name in LOAD})),
    "timers": timers.measure,
    "gas": gas.measure,
    "fairplay": fairplay.measure,
    "ledger": ledger.measure,
    "progress": progress.measure,
}

parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
parser.add_argument("--json", action="store_true", help="print one JSON object")
load = parser.add_argument_group("moves")
for name, meaning in LOAD.items():
    default = getattr(moves.Load, name)
    kind: dict[str, Any] = (
        {"action": "store_true"} if default is False else {"type": int, "default": default, "metavar": "N"}
    )
    load.add_argument(f"--{name}", help=meaning, **kind)
arguments: argparse.Namespace = parser.parse_args()
if unknown := set(arguments.names) - set(BENCHMARKS):
    parser.error(f"no benchmark is named {', '.join(unknown)}")

figures = {
    name: value for each in arguments.names or BENCHMARKS for name, value in BENCHMARKS[each]().items()
}
print(
    json.dumps(figures)
    if arguments.json
    else "\n".join(f"{name:36}{value:>10.10g}" for name, value in figures.items())
)
