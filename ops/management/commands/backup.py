from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from core.refusals import Refusal
from ops.backups import back_up


class Command(BaseCommand):
    help = "Writes the database, practice chain, photos and secret key to one file, while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("archive", type=Path, help="a new file, such as fif.tar.gz")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if archive.exists():
            raise CommandError(f"{archive} exists. Name a new file.")
        try:
            back_up(archive)
        except DatabaseError as error:
            reason = str(error).splitlines()[0]
            raise CommandError(f"Cannot read the site ({reason}). Has `fif serve` run on it?") from error
        except OSError as error:
            raise CommandError(f"Cannot write {archive}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(f"Wrote {archive}. It holds secrets: keep it private, and on another machine.")
