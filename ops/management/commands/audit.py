import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from ops import watchdog
from ops.audit import as_json, as_text
from ops.models import Audit
from wallet.binding import site_chain
from wallet.chain.client import ChainError
from wallet.models import Binding, Bridge


class Command(BaseCommand):
    help = "Checks the ledger against itself and the chain. Exits with 1 on a breach, 2 if it cannot tell."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            Binding.objects.get()
        except (DatabaseError, Binding.DoesNotExist) as error:
            raise CommandError(
                "There is no ledger to audit. Has `fif serve` run on this database?", returncode=2
            ) from error
        try:
            with site_chain():
                reading = watchdog.take_reading()
        except ChainError as error:
            raise CommandError(str(error), returncode=2) from error
        self.stdout.write(json.dumps(as_json(reading.checks)) if options["json"] else as_text(reading.checks))
        made = watchdog.record(reading, now=timezone.now())
        if made.outcome == Audit.Outcome.UNKNOWN:
            raise CommandError("The ledger could not be checked against the chain.", returncode=2)
        if made.outcome == Audit.Outcome.BREACH:
            stopped = f" {watchdog.STOPPED}" if Bridge.get_solo().breach else ""
            raise CommandError(f"The audit found a breach.{stopped}")
