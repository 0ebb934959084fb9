import json
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from core.refusals import Refusal
from engine import games
from engine.bots.world import Stuck
from ops.audit import as_json, as_text, figure
from ops.simulation.running import simulate
from ops.simulation.scenarios import modes
from wallet.chain.client import ChainError

MAX_PLAYERS = 1000


class Command(BaseCommand):
    help = (
        "Lets simulated players play, settle and claim in a scratch folder. The audit sets the exit status."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.prog = "fif simulate"
        parser.add_argument("--mode", choices=modes(), required=True)
        parser.add_argument(
            "--game", choices=games.installed(), help="(default: the first that has the mode)"
        )
        parser.add_argument("--players", type=player_count, default=8, help="(default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--scratch", type=Path, help=SUPPRESS)

    def handle(self, *args: Any, **options: Any) -> None:
        scratch, records = options["scratch"], options["records"]
        if not scratch or scratch.resolve() != settings.DATA_DIR or any(settings.DATA_DIR.glob("*.sqlite3")):
            raise CommandError("Use `fif simulate`, which makes its own scratch folder.")
        if records:
            try:
                records.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise CommandError(
                    f"Cannot write records to {records}: {error.strerror}.", returncode=2
                ) from error
        try:
            figures, checks = simulate(
                options["mode"], options["game"], options["players"], options["seed"], records
            )
        except (Refusal, Stuck, ChainError) as error:
            raise CommandError(str(error), returncode=2) from error
        summary = ", ".join(figure(name, value) for name, value in figures.items())
        audit = as_json(checks)
        self.stdout.write(
            json.dumps(figures | {"ok": audit["ok"], "audit": audit})
            if options["json"]
            else f"{summary}\n{as_text(checks)}"
        )
        if not audit["ok"]:
            raise CommandError("The audit found a breach.")


def player_count(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MAX_PLAYERS):
        raise ArgumentTypeError(f"a whole number from 1 to {MAX_PLAYERS}")
    return int(text)
