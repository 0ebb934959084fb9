"""What the real server does about slow readers, a frozen database, and too many sockets."""

import resource
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from ops.pages import MAX_DOWNLOADS
from tests.fifsite.extra_views import MEGABYTES
from tests.servers import accepts, free_port
from tests.site import Site, wait_for

pytestmark = pytest.mark.lengthy

FEW_FILES = 512


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Started with a low limit on open files."""
    site = Site(
        tmp_path_factory.mktemp("site"),
        DJANGO_SETTINGS_MODULE="tests.fifsite.extra_site",
        PYTHONPATH=str(Path(__file__).parents[2]),
    )
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (FEW_FILES, limits[1]))
        try:
            stack.enter_context(site)
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        site.forgive_stalls()
        yield site


@pytest.fixture
def http(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as client:
        yield client


def state(http, **changes):
    return http.get("/extra/state/", params=changes).json()


def narrow_socket(site):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**12)
    line.connect(("127.0.0.1", site.port))
    return line


@contextmanager
def listening(site, topic, **options):
    with connect(f"ws://127.0.0.1:{site.port}/ws/live/?topic={topic}", proxy=None, **options) as line:
        assert "listening" in line.recv(30)
        yield line


@contextmanager
def frozen(site):
    with closing(sqlite3.connect(site.folder / "data/site.sqlite3", timeout=20)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def test_pages_share_a_database_connection(http):
    assert any(state(http)["kept_connection"] for _ in range(6))


def test_a_download_waits_for_its_reader_and_arrives_whole(http):
    with http.stream("GET", "/extra/download/") as download:
        made = [state(http)["megabytes"] for _ in range(60)]
        assert max(made) < 20
        assert sum(map(len, download.iter_raw())) == MEGABYTES * 2**20


def test_an_asynchronous_download_arrives_too(http):
    assert http.get("/extra/async_download/").text == "111"


def test_a_download_that_fails_does_not_look_complete(http):
    with pytest.raises(httpx.TransportError):
        http.get("/extra/download/?broken")


def test_one_download_too_many_is_refused_until_a_reader_hangs_up(http):
    with ExitStack() as readers:
        for _ in range(MAX_DOWNLOADS):
            assert readers.enter_context(http.stream("GET", "/extra/download/")).status_code == 200
        refusal = http.get("/extra/async_download/")
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "10")
    wait_for(lambda: state(http)["open_downloads"] == 0, "the downloads to be closed")
    assert http.get("/extra/async_download/").status_code == 200


def test_a_socket_that_is_not_read_is_dropped_and_one_that_is_read_is_not(site, http):
    size, count = 200_000, 60
    with (
        listening(site, "loud") as reader,
        listening(site, "loud", sock=narrow_socket(site), max_queue=1) as sleeper,
    ):
        for _ in range(count):
            http.get("/extra/shout/", params={"topic": "loud", "size": size})
            assert len(reader.recv(30)) == size
        with pytest.raises(ConnectionClosedError):
            [sleeper.recv(30) for _ in range(count)]


def test_a_reader_who_lags_gets_large_and_small_messages_whole_and_in_order(site, http):
    sizes = [200_000, 10, 70_000, 5, 200_000, 1] * 2
    with listening(site, "mixed", sock=narrow_socket(site), max_queue=1) as reader:
        for _ in range(3):
            for size in sizes:
                http.get("/extra/shout/", params={"topic": "mixed", "size": size})
            assert [len(reader.recv(30)) for _ in sizes] == sizes
            reader.send('{"type": "ping"}')
            assert "pong" in reader.recv(30)


def test_the_server_raises_its_limit_on_files_and_refuses_new_games_short_of_it(site, http):
    def play():
        http.cookies.clear()
        http.get("/")
        return http.post("/solo/", data={"csrfmiddlewaretoken": http.cookies["csrftoken"]})

    raised = state(http)["files"]
    assert raised > FEW_FILES
    state(http, files=400)
    with ExitStack() as crowd:
        for _ in range(260):
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
        wait_for(lambda: "Every table is taken" in play().text, "a refusal")
        assert http.get("/healthz").status_code == 200
    wait_for(lambda: play().status_code == 302, "a new game")
    state(http, files=raised)


def test_a_frozen_database_makes_the_server_unready_and_holds_one_thread(site, http):
    with frozen(site), ThreadPoolExecutor(8) as askers:
        answers = list(askers.map(http.get, ["/healthz"] * 8))
        assert {(each.status_code, each.text) for each in answers} == {(503, "no database\n")}
        assert (http.get("/livez").text, state(http)["health_threads"]) == ("ok\n", 1)
    wait_for(lambda: http.get("/healthz").text == "ok\n", "the server to be ready")


def test_a_stopping_server_finishes_its_pages_and_a_starting_one_refuses_connections(site, http):
    with ThreadPoolExecutor(1) as thread:
        before = site.output.count("Shouted.")
        thread.submit(http.get, "/extra/shout/?topic=late&size=1&after=1")
        wait_for(lambda: site.output.count("Shouting.") > before, "the page to begin")
        site.stop()
        assert (site.process.returncode, site.output.count("Shouted.")) == (0, before + 1)

        # The metrics are served after the port is taken, and before the database is prepared.
        site.environment["FIF_METRICS_ADDRESS"] = f"127.0.0.1:{(metrics_port := free_port())}"
        with frozen(site):
            starting = thread.submit(site.start)
            wait_for(lambda: accepts(metrics_port), "the server to begin starting")
            assert not accepts(site.port)
        starting.result()
    assert httpx.get(f"{site.url}/livez").status_code == 200
