import os
import subprocess
import sys
from pathlib import Path

import psycopg

from tests.guest import Guest, hear, say
from tests.servers import running
from tests.site import Site, wait_for


def test_two_web_processes_share_a_run_and_celery_ends_it(tmp_path, postgres_url, redis_url):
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
        celery = [sys.executable, "-m", "celery", "-A", "fifsite"]
        with (
            running([*celery, "worker", "--concurrency", "2"], env=one.environment, cwd=tmp_path),
            running([*celery, "beat"], env=one.environment, cwd=tmp_path),
        ):
            wait_for(lambda: "Out of lives" in guest.http.get(guest.page).text, "the worker to end the run")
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
