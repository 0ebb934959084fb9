import argparse
import json
from collections.abc import Callable

from benchmarks import fairplay, gas, ledger, progress, screen, start

BENCHMARKS: dict[str, Callable[[], dict[str, float]]] = {
    "start": start.measure,
    "screen": screen.measure,
    "gas": gas.measure,
    "fairplay": fairplay.measure,
    "ledger": ledger.measure,
    "progress": progress.measure,
}

parser = argparse.ArgumentParser(prog="scripts/bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
parser.add_argument("--json", action="store_true", help="print one JSON object")
arguments = parser.parse_args()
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
