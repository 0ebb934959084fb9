"""The `fif` command, which is Django's `manage.py` under another name."""

import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    try:
        if sys.argv[1:2] == ["verify"]:
            # Before the settings are read, which would make a data folder.
            from fifsite.games import GAMES
            from ops.verifying import command

            sys.exit(command.main(sys.argv[2:], GAMES))
        if sys.argv[1:2] == ["simulate"]:
            from ops.simulation import scratch

            sys.exit(scratch.run(sys.argv[2:]))
        from fifsite import settings  # noqa: F401  Django would hide a bad setting behind "Unknown command".

        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
