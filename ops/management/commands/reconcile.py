from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from core.refusals import Refusal
from ops import recovery
from wallet.addresses import parse_address
from wallet.amounts import format_units
from wallet.binding import site_chain, site_deployment
from wallet.chain.client import ChainError
from wallet.ledger.books import LedgerError
from wallet.management.base import argument
from wallet.models import Binding, Bridge
from wallet.reconciling import reconcile


class Command(BaseCommand):
    help = (
        "Ends a halt after a restore, a deep reorganisation or a foreign batch, by correcting the ledger "
        "to what the chain holds. Without --apply it only shows what would change."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--apply", action="store_true", help="book the corrections, and resume staking")
        parser.add_argument(
            "--restored", action="store_true", help="the site sent the unknown batches, after its backup"
        )
        for name, meaning in (("--paid", "has paid its pot"), ("--owed", "is still to be paid")):
            parser.add_argument(
                name,
                action="append",
                default=[],
                metavar="KEY",
                help=f"with --restored: this contest in doubt {meaning}; may be repeated",
            )
        parser.add_argument(
            "--payer",
            type=argument(parse_address),
            help="the house's wallet, whose tickets cover a shortfall",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        paid, owed = options["paid"], options["owed"]
        if (paid or owed) and not options["restored"]:
            raise CommandError("--paid and --owed need --restored.")
        try:
            Binding.objects.get()
        except (DatabaseError, Binding.DoesNotExist) as error:
            raise CommandError("There is no ledger. Has `fif serve` run on this database?") from error
        try:
            with site_chain():
                outcome = reconcile(
                    site_deployment(),
                    payer=options["payer"],
                    apply=options["apply"],
                    restore=recovery.restore(paid=paid, owed=owed) if options["restored"] else None,
                    now=timezone.now(),
                )
        except (ChainError, LedgerError, Refusal) as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"As of block {outcome.block}:")
        for key, units in outcome.paid.items():
            self.stdout.write(f"The chain has already paid {format_units(units)} of the reward {key}.")
        for label, units in outcome.pots.items():
            self.stdout.write(
                f"The {label} pot {'gains' if units > 0 else 'loses'} {format_units(abs(units))}."
            )
        for address, units in outcome.tickets.items():
            self.stdout.write(
                f"{address} {'gains' if units > 0 else 'loses'} {format_units(abs(units))} tickets."
            )
        if units := outcome.shortfall_units:
            what = "The payer covers a shortfall" if units > 0 else "The fees take a surplus"
            self.stdout.write(f"{what} of {format_units(abs(units))}.")
        if not options["apply"]:
            self.stdout.write("Nothing was changed. Add --apply to book this.")
        elif Bridge.get_solo().stops_staking:
            self.stdout.write(
                "The ledger is corrected. Staking resumes once `fif audit` passes, with the Game unpaused."
            )
        else:
            self.stdout.write("Staking has resumed. Now run `fif audit`.")
