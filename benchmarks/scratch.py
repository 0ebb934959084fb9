import json
import os
import subprocess
import sys


def measure_in(module: str) -> dict[str, float]:
    """Run the module in a process of its own, whose settings give it a scratch SQLite database."""
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    environment["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    printed = subprocess.check_output([sys.executable, "-m", module], env=environment)
    figures: dict[str, float] = json.loads(printed)
    return figures
