"""A real `fif serve`, in a process of its own, for tests and benchmarks."""

import atexit
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Self, TypeVar

T = TypeVar("T")
FIF = [str(Path(sys.executable).with_name("fif"))]


def wait_for(condition: Callable[[], T | None], what: str, timeout_s: float = 90) -> T:
    began = time.monotonic()
    while not (value := condition()):
        waited_s = time.monotonic() - began
        assert waited_s < timeout_s, f"Gave up waiting for {what}."
        time.sleep(min(0.02 + waited_s / 20, 0.3))  # Asking can cost as much as what is waited for.
    return value


@cache
def migrated_database() -> Path:
    """An empty database, made once for each process, since the migrations take longer than most tests."""
    folder = tempfile.mkdtemp(prefix="fif-migrated-")
    atexit.register(shutil.rmtree, folder)
    assert Site(folder).fif("migrate").returncode == 0
    return Path(folder) / "data/site.sqlite3"


class Site:
    process: subprocess.Popen[bytes]

    def __init__(
        self,
        folder: Path | str,
        *,
        command: Sequence[str] = FIF,
        arguments: Sequence[str] = (),
        cards: Path | None = None,
        **environment: str,
    ) -> None:
        """Sites that are given the same folder for `cards` paint each card only once."""
        self.folder, self.cards = Path(folder), cards
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = command
        self.arguments = arguments
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("FIF_", "DJANGO_")) and name not in ("DATABASE_URL", "REDIS_URL")
        }
        self.environment = inherited | {"FIF_DATA_DIR": str(self.folder / "data")} | environment
        if cards:
            self.environment["FIF_SECRET_KEY"] = "Cards depend on it."
        self.port = 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self) -> str:
        """All that the server has printed since it last started, mail included."""
        return (self.folder / "server.log").read_text()

    def start(self) -> None:
        """Start the server; again on the same port, if it ran before."""
        data = Path(self.environment["FIF_DATA_DIR"])
        if self.command is FIF and "DATABASE_URL" not in self.environment and not data.exists():
            data.mkdir(mode=0o700)
            shutil.copy(migrated_database(), data)
            if self.cards:
                (data / "cards").symlink_to(self.cards)
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.port = int(wait_for(self._announced, "the server to start")[1])
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    def _announced(self) -> re.Match[str] | None:
        assert self.process.poll() is None, self.output
        return re.search(r"ready at https?://[\w.]+:(\d+)/", self.output)

    def stop(self, with_signal: int = signal.SIGTERM) -> None:
        self.process.send_signal(with_signal)
        try:
            self.process.wait(timeout=20)
        finally:
            self.process.kill()

    def forgive_stalls(self) -> None:
        """A busy machine can stall the server for seconds, which would count as an outage and pause games."""
        with closing(sqlite3.connect(self.folder / "data/site.sqlite3", timeout=20)) as database, database:
            database.execute(
                "insert into engine_heartbeat (id, longest_gap_s, longest_pause_s, reached_url) "
                "values (1, 600, 600, '') "
                "on conflict do update set longest_gap_s = 600"
            )

    def fif(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run another `fif` command on this site's data."""
        return subprocess.run(
            [*self.command, *arguments], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
