"""A simulation has a process of its own, since settings are read once, and the site's must not reach it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from tempfile import TemporaryDirectory

SERVERS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name == "FIF_GAMES" or not (name.startswith(("FIF_", "DJANGO_")) or name in SERVERS)
    }
    with TemporaryDirectory(prefix="fif-simulation-") as scratch:
        options = ["--settings=fifsite.settings", f"--scratch={scratch}"]
        # -P keeps the working folder off the path.
        command = [sys.executable, "-P", "-m", "django", "simulate", *arguments, *options]
        return subprocess.call(command, env=environment | {"FIF_DATA_DIR": scratch})
