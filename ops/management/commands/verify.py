"""Only so that `fif help` lists it: `fif verify` itself starts before Django does."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from ops.verifying import command


class Command(BaseCommand):
    help = command.HELP

    def add_arguments(self, parser: ArgumentParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := command.run(options, settings.GAMES):
            raise CommandError("The record was not verified.", returncode=status)
