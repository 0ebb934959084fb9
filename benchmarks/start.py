"""From running `scripts/run` to a healthy site, with the packages already installed."""

import tempfile
import time
from pathlib import Path

import httpx

from tests.site import Site

# Site adds "serve" to its command, which scripts/run says by itself.
RUN = ["sh", "-c", 'shift; exec "$0" "$@"', str(Path(__file__).parents[1] / "scripts/run")]


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        first_s, *later_s = (_start_s(Site(folder, command=RUN)) for _ in range(4))
    return {"first_start_s": first_s, "second_start_s": max(later_s)}


def _start_s(site: Site) -> float:
    began = time.monotonic()
    with site:
        httpx.get(f"{site.url}/healthz").raise_for_status()
        return round(time.monotonic() - began, 1)
