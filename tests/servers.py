"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.site import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, *, stop_with=15, **options):
    process = subprocess.Popen(command, **({"stdout": subprocess.DEVNULL} | options))
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(timeout=30)
        finally:
            process.kill()


@pytest.fixture
def redis_url(program, tmp_path):
    program("redis-server")
    with redis(tmp_path) as url:
        yield url


@pytest.fixture
def postgres_url(program):
    program(initdb())
    with postgres() as url:
        yield url


def initdb():
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
    return next(filter(None, map(shutil.which, ["initdb", *debian])), "initdb")


@contextmanager
def redis(folder):
    port = free_port()
    with running(["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""], cwd=folder):
        wait_for(lambda: accepts(port), "Redis")
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def postgres(*, is_durable=False):
    """No test outlives the machine, but a benchmark has to wait for the disk as a site does."""
    programs = Path(initdb()).resolve().parent
    # PostgreSQL refuses to run as root.
    user = {"user": "postgres"} if os.geteuid() == 0 else {}
    port = free_port()
    url = f"postgres://fif@127.0.0.1:{port}/postgres"

    def answers():
        try:
            return psycopg.connect(url).close() is None
        except psycopg.OperationalError:
            return False

    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, **user)
        make = [programs / "initdb", "-D", folder, "-U", "fif", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(make, check=True, capture_output=True, cwd=folder, **user)
        serve = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(port), "-k", folder]
        serve += [] if is_durable else ["-c", "fsync=off", "-c", "full_page_writes=off"]
        with running(serve, stop_with=2, cwd=folder, stderr=subprocess.DEVNULL, **user):
            wait_for(answers, "PostgreSQL")
            yield url
