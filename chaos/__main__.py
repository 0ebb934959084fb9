import argparse
import asyncio
import json
import logging
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import django

from chaos.stack import Stack, find_program


def within(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return parse


parser = argparse.ArgumentParser(
    prog="scripts/chaos", description="Prints one JSON object, and exits with 1 if a promise was broken."
)
parser.add_argument(
    "--seed", type=int, default=1, help="of victims, waits and choices of server (default: 1)"
)
parser.add_argument(
    "--minutes", type=within(1, 600), default=60, help="kill no more after this long (default: 60)"
)
parser.add_argument("--kills", type=within(1, 1000), default=54, help="default: %(default)s")
parser.add_argument(
    "--gap",
    type=within(3, 60),
    default=5,
    help="seconds of silence that are an outage; more on a busy machine",
)
parser.add_argument(
    "--tables",
    type=within(1, 8),
    nargs="+",
    default=[1, 2, 3],
    metavar="SEATS",
    help="the games that socket players keep going; 1 is High Score and the Daily Round (default: 1 2 3)",
)
parser.add_argument(
    "--tours", type=within(0, 20), default=3, help="pairs who play every game in turn (default: %(default)s)"
)
options = parser.parse_args()
if missing := [name for name in ("initdb", "postgres", "redis-server") if not find_program(name)]:
    parser.error(f"install PostgreSQL and Redis: {', '.join(missing)} not found")

signal.signal(signal.SIGTERM, signal.default_int_handler)
stack = Stack(Path(tempfile.mkdtemp(prefix="fif-chaos-")))
print(f"Logs are in {stack.folder}, which is kept if the trial fails.", file=sys.stderr)
os.environ.clear()
os.environ.update(stack.environment)
django.setup()
logging.disable(logging.WARNING)  # This process loses its connections too.

from chaos.trial import Trial  # noqa: E402  It needs the apps that were loaded above.

try:
    stack.make_database()
    report = asyncio.run(Trial(stack, options).run())
finally:
    stack.close()
print(json.dumps(report, indent=2))
if report["breaches"]:
    sys.exit(1)
shutil.rmtree(stack.folder)
