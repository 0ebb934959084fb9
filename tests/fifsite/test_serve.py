import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from ops import health
from tests.guest import Guest, hear, say
from tests.site import Site, wait_for

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


def only_line(finished):
    assert finished.returncode != 0
    (line,) = (finished.stdout + finished.stderr).splitlines()
    return line


def test_the_site_is_healthy_and_not_in_debug_mode(site):
    assert httpx.get(f"{site.url}/healthz").status_code == 200
    missing = httpx.get(f"{site.url}/nothing-here/")
    assert (missing.status_code, "URLconf" in missing.text) == (404, False)
    assert httpx.get(f"{site.url}/", headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.django_db
def test_a_site_without_pictures_is_not_ready():
    assert health.readiness() == "no pictures"


@pytest.mark.lengthy
def test_an_acknowledged_move_survives_kill_9(site):
    guest = Guest(site)
    with guest.connect(site) as connection:
        hear(connection)
        before = say(connection, type="shuffle", turn=0)
        site.stop(signal.SIGKILL)
    site.start()
    with guest.connect(site) as connection:
        after = hear(connection)
    # The clock ran on meanwhile, and on a slow machine may have run out.
    assert after["turn"] == 1 + (3 - after["lives"])
    assert after["lives"] < 3 or after["images"] == before["images"]


def test_the_embedded_timer_ends_an_abandoned_run(site):
    guest = Guest(site)
    with guest.connect(site) as connection:
        hear(connection)
    with closing(sqlite3.connect(site.folder / "data/site.sqlite3")) as database, database:
        database.execute("update engine_game set started_at = datetime(started_at, '-1 hour')")
        database.execute("update core_deadline set due_at = datetime(due_at, '-1 hour')")
    wait_for(lambda: "Out of lives" in guest.http.get(guest.page).text, "the run to end")


def test_a_huge_nested_message_is_refused_by_the_real_server(site):
    earlier = site.output
    with Guest(site).connect(site) as connection:
        hear(connection)
        connection.send("[" * 500_000)
        assert hear(connection)["code"] == "too_large"
    assert "Traceback" not in site.output.removeprefix(earlier)


@pytest.mark.lengthy
def test_ctrl_c_stops_the_server_quietly(tmp_path):
    with Site(tmp_path) as site, Guest(site).connect(site) as connection:
        hear(connection)
        site.stop(signal.SIGINT)
    assert (site.process.returncode, "Traceback" in site.output) == (0, False)


def test_a_port_in_use_gets_one_line(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: address already in use" in only_line(site.fif("serve", "--port", str(port)))


def test_an_unknown_kind_of_database_gets_one_line(tmp_path):
    assert "DATABASE_URL must" in only_line(Site(tmp_path, DATABASE_URL="mysql://localhost/fif").fif("serve"))


@pytest.mark.parametrize("version", [(3, 10, 18), (3, 14, 0)])
def test_a_python_that_is_too_old_or_too_new_gets_one_line(tmp_path, version):
    (tmp_path / "scripts").mkdir()
    (tmp_path / "requirements").mkdir()
    for name in ("scripts/run", "scripts/install", "requirements/run.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
        (tmp_path / name).chmod(0o755)
    name, python = "Python {}.{}.{}".format(*version), tmp_path / "python"
    python.write_text(
        f'#!/bin/sh\n[ "$1" = -V ] && exec echo {name}\n'
        f'exec {sys.executable} -c "import sys; sys.version_info = {version}; $2"\n'
    )
    python.chmod(0o755)
    environment = {"PATH": "/usr/bin:/bin", "PYTHON": str(python)}
    finished = subprocess.run([tmp_path / "scripts/run"], env=environment, capture_output=True, text=True)
    assert f"needs Python 3.11, 3.12 or 3.13, but found {name}" in only_line(finished)
    assert not (tmp_path / ".venv").exists()


def test_a_huge_body_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.sendall(b"POST /solo/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000000\r\n\r\n")
        answer = line.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"at most 33 MB" in answer


def test_a_reader_who_falls_behind_gets_every_frame_whole_and_in_order(site):
    guest = Guest(site)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**11)
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 512)
    narrow.connect(("127.0.0.1", site.port))
    with guest.connect(site, sock=narrow, max_queue=1) as connection:
        dealt = hear(connection)["images"]
        for _ in range(15):
            connection.send('{"type": "sync"}')
            connection.send('{"type": "ping"}')
        answers = [hear(connection) for _ in range(30)]
    assert [answer.get("images", "pong") for answer in answers] == [dealt, "pong"] * 15
