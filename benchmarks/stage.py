"""A site for a benchmark, with painted cards and, if asked for, servers and a chain of its own."""

import asyncio
import gc
import os
import sqlite3
import sys
import tempfile
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import psycopg

from chaos.stack import WORKER
from tests import servers
from tests.chains import anvil
from tests.contracts.economy import KEYS, Economy
from tests.site import Site

T = TypeVar("T")

# Painted cards take a minute to make, and depend only on the secret key.
CARDS = Path(tempfile.gettempdir()) / f"fif-bench-cards-{os.getuid()}"
SETTLE_EVERY_S = 10


@contextmanager
def running_site(
    *, max_runs: int = 100_000, with_servers: bool = False, with_anvil: bool = False
) -> Iterator[Site]:
    """The practice chain would take minutes to sell a crowd its tickets, and then a core to settle them."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        CARDS.mkdir(exist_ok=True)
        (folder / "data").mkdir()
        (folder / "data/cards").symlink_to(CARDS)
        environment = {
            "FIF_PAINT_AHEAD": "1",
            "FIF_SECRET_KEY": "benchmark",
            "FIF_MOST_LIVE_RUNS": str(max_runs),
        }
        if with_servers:
            environment["DATABASE_URL"] = stack.enter_context(servers.postgres(is_durable=True))
            environment["REDIS_URL"] = stack.enter_context(servers.redis(folder))
        if with_anvil:
            chain = stack.enter_context(anvil("--auto-impersonate"))
            environment |= {
                "FIF_CHAIN_URL": f"http://{chain.host}",
                "FIF_DEPLOYMENT": Economy.deploy(chain, folder, batch_delay_s=0).deployment.launcher,
                "FIF_OPERATOR_KEY": KEYS.operator.key.hex(),
                "FIF_CONFIRMATIONS": "0",
                "FIF_CHAIN_POLL_S": "1",
                "FIF_SETTLE_EVERY_S": str(SETTLE_EVERY_S),
            }
        site = Site(folder, arguments=["--no-timers"] * with_servers, cards=None, **environment)
        site.fif("pictures", "paint").check_returncode()
        stack.enter_context(site)
        for role in (WORKER.split(), ["beat"]) if with_servers else ():
            celery = [sys.executable, "-m", "celery", "-A", "fifsite", *role]
            stack.enter_context(servers.running(celery, env=site.environment, cwd=folder))
        yield site


def run_clients(clients: Coroutine[Any, Any, T]) -> T:
    """Without the collector of cycles, as a pause of this process would pass for the server's."""
    gc.disable()
    try:
        return asyncio.run(clients)
    finally:
        gc.enable()


def query(site: Site, sql: str) -> list[Any]:
    if url := site.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as server:
            return server.execute(sql).fetchall()
    with closing(sqlite3.connect(site.folder / "data/site.sqlite3")) as database:
        return database.execute(sql).fetchall()


def count(site: Site, rows: str) -> int:
    return int(query(site, f"SELECT count(*) FROM {rows}")[0][0])
