import os
import subprocess
import sys
from pathlib import Path

import psycopg

from tests.guest import Guest, hear, say
from tests.servers import running
from tests.site import Site, wait_for


def batches(postgres_url):
    with psycopg.connect(postgres_url) as database:
        return database.execute("select number, status from wallet_batch").fetchall()


def test_two_web_processes_share_a_run_and_celery_ends_it_and_settles(tmp_path, postgres_url, redis_url):
    shared = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "FIF_DATA_DIR": str(tmp_path / "data")}
    with (
        Site(tmp_path / "one", arguments=["--no-timers"], **shared) as one,
        Site(tmp_path / "two", arguments=["--no-timers"], **shared) as two,
    ):
        guest = Guest(one)
        with guest.connect(one) as first:
            hear(first)
            with guest.connect(two) as second:
                hear(second)
                assert say(first, type="ping") == say(second, type="ping") == {"type": "pong"}
                assert say(first, type="shuffle", turn=0)["images"] == hear(second)["images"]

        with psycopg.connect(postgres_url) as database:
            database.execute("update game_game set started_at = started_at - interval '1 hour'")
            database.execute("update game_run set due_at = due_at - interval '1 hour'")
        assert "Out of lives" not in guest.http.get(guest.page).text
        assert batches(postgres_url) == []
        celery = [sys.executable, "-m", "celery", "-A", "fifsite"]
        with (
            running([*celery, "worker", "--concurrency", "2"], env=one.environment, cwd=tmp_path),
            running([*celery, "beat"], env=one.environment, cwd=tmp_path),
        ):
            wait_for(lambda: "Out of lives" in guest.http.get(guest.page).text, "the worker to end the run")
            # One task burns the tickets of the house's opening pot, and the other books that.
            wait_for(lambda: batches(postgres_url) == [(1, "released")], "the worker to settle")
            audit = one.fif("audit")
            assert audit.returncode == 0, audit.stdout + audit.stderr
    assert "Traceback" not in one.output + two.output


def test_the_tests_marked_for_postgresql_pass_on_it(postgres_url):
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-m", "postgresql", "-p", "no:cacheprovider"],
        env=os.environ | {"DATABASE_URL": postgres_url},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stdout[-5000:]
