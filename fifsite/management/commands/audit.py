import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from fifsite import auditing
from fifsite.audit import as_json, as_text, run_audit
from fifsite.models import Audit
from wallet.binding import site_chain, site_deployment
from wallet.chain.client import ChainError
from wallet.models import Binding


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
                checks = run_audit(site_deployment())
        except ChainError as error:
            raise CommandError(str(error), returncode=2) from error
        self.stdout.write(json.dumps(as_json(checks)) if options["json"] else as_text(checks))
        outcome = auditing.store(checks, now=timezone.now()).outcome
        if outcome == Audit.Outcome.UNKNOWN:
            raise CommandError("The ledger could not be checked against the chain.", returncode=2)
        if outcome == Audit.Outcome.BREACH:
            raise CommandError("The audit found a breach.")
