"""The processes of a production site, on loopback."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psycopg

from tests.servers import free_port
from tests.site import FIF

WEBS = ("web1", "web2")
CELERY = [sys.executable, "-m", "celery", "-q", "-A", "fifsite"]
WORKER = "worker --pool threads --concurrency 20 --without-mingle --without-gossip --without-heartbeat"
# PostgreSQL refuses to run as root.
DATABASE_USER: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}


def find_program(name: str) -> str | None:
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *debian]))


class Stack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.ports = {name: free_port() for name in (*WEBS, "postgres", "redis")}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FIF_")}
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "fifsite.settings",
            "DATABASE_URL": f"postgres://fif@127.0.0.1:{self.ports['postgres']}/postgres",
            "REDIS_URL": f"redis://127.0.0.1:{self.ports['redis']}/0",
            "EMAIL_URL": "dummymail://",
            "FIF_DATA_DIR": str(folder / "data"),
            "FIF_DATABASE_POOL": "20",
            "FIF_DRAIN_S": "1",
            "FIF_JSON_LOGS": "1",
        }
        self.commands = {
            "postgres": f"postgres -D . -h 127.0.0.1 -k . -p {self.ports['postgres']}".split(),
            "redis": [
                "redis-server",
                "--bind",
                "127.0.0.1",
                "--port",
                str(self.ports["redis"]),
                "--save",
                "",
            ],
            "web1": [*FIF, "serve", "--no-timers", "--port", str(self.ports["web1"]), "--demo"],
            "web2": [*FIF, "serve", "--no-timers", "--port", str(self.ports["web2"])],
            "worker": [*CELERY, *WORKER.split()],
            "beat": [*CELERY, "beat"],
        }

    def make_database(self) -> None:
        (cluster := self.folder / "postgres").mkdir()
        if DATABASE_USER:
            self.folder.chmod(0o711)
            shutil.chown(cluster, **DATABASE_USER)
        command = [
            str(find_program("initdb")),
            "-D",
            ".",
            "-U",
            "fif",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-sync",
        ]
        subprocess.run(command, check=True, capture_output=True, cwd=cluster, **DATABASE_USER)

    def database_answers(self) -> bool:
        try:
            psycopg.connect(self.environment["DATABASE_URL"]).close()
        except psycopg.OperationalError:
            return False
        return True

    def start(self, name: str) -> None:
        program, *arguments = self.commands[name]
        options = {"cwd": self.folder / name, **DATABASE_USER} if name == "postgres" else {"cwd": self.folder}
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [str(find_program(program)), *arguments],
                env=self.environment,
                stdout=log,
                stderr=log,
                **options,
            )

    def kill(self, name: str) -> None:
        if name == "node":
            os.kill(self._node(), signal.SIGKILL)
            return
        process = self.processes.pop(name)
        if name == "postgres":
            process.send_signal(signal.SIGSTOP)  # So that it forks no more.
            for child in _children(process.pid):
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
        process.kill()
        process.wait()

    def exited(self) -> list[str]:
        return [name for name, process in self.processes.items() if process.poll() is not None]

    def close(self) -> None:
        for name in [name for name in reversed(self.processes) if name != "postgres"]:
            self.kill(name)
        if database := self.processes.pop("postgres", None):
            database.send_signal(signal.SIGQUIT)
            database.wait()

    def _node(self) -> int:
        children = [child for name in WEBS for child in _children(self.processes[name].pid)]
        return next(pid for pid in children if b"practice.node" in Path(f"/proc/{pid}/cmdline").read_bytes())


def descendants(parent: int) -> list[int]:
    return [each for child in _children(parent) for each in (child, *descendants(child))]


def _children(parent: int) -> list[int]:
    found: list[int] = []
    for children in Path(f"/proc/{parent}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, children.read_text().split())
    return found
