import json
import os
import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path
from tempfile import TemporaryDirectory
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
        if options["scratch"] is None:
            self.run_in_scratch_folder(options)
            return
        if options["scratch"].resolve() != settings.DATA_DIR or any(settings.DATA_DIR.glob("*.sqlite3")):
            raise CommandError("A simulation makes its own scratch folder.")
        try:
            figures, checks = simulate(
                options["mode"], options["game"], options["players"], options["seed"], options["records"]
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

    def run_in_scratch_folder(self, options: dict[str, Any]) -> None:
        """In a new process, since settings are read once, and none of the site's own may reach it."""
        arguments = [
            f"--{name}={options[name]}"
            for name in ("mode", "game", "players", "seed")
            if options[name] is not None
        ] + ["--json"] * options["json"]
        if records := options["records"]:
            try:
                records.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise CommandError(
                    f"Cannot write records to {records}: {error.strerror}.", returncode=2
                ) from error
            arguments.append(f"--records={records.resolve()}")
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("FIF_", "DJANGO_"))
            and name not in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
        }
        with TemporaryDirectory(prefix="fif-simulation-") as scratch:
            command = [
                sys.executable,
                "-m",
                "django",
                "simulate",
                "--settings=fifsite.settings",
                f"--scratch={scratch}",
            ]
            status = subprocess.call(
                [*command, *arguments], env=environment | {"FIF_DATA_DIR": scratch}, cwd=scratch
            )
        sys.exit(status)


def player_count(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MAX_PLAYERS):
        raise ArgumentTypeError(f"a whole number from 1 to {MAX_PLAYERS}")
    return int(text)
