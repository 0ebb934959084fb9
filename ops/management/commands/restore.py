from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from core.refusals import Refusal
from ops.backups import restore


class Command(BaseCommand):
    help = "Fills an empty database and data folder from a file of `fif backup`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path)

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        try:
            restore(archive)
        except (DatabaseError, OSError, Refusal) as error:
            raise CommandError(str(error).splitlines()[0]) from error
        self.stdout.write(
            "Restored. Start the site and run `fif audit`. Games that were live will be void. "
            "If the site halts at a batch that it does not know, run `fif reconcile --restored`."
        )
