import os
import shutil
import signal

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import settings as hypothesis_settings

from core import rates
from engine.outages import heartbeat
from wallet.ledger import triggers

pytest_plugins = ["tests.clock", "tests.money", "tests.servers", "tests.chains", "tests.mocks"]

LONGEST_FILES = {
    "test_upgrade.py",
    "test_fields.py",
    "test_catalogue.py",
    "test_production_stack.py",
    "test_backup.py",
}

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    # Run in a shell's background, the tests would ignore Ctrl+C, and so would the servers that they start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "lengthy: left out unless asked for, with `-m lengthy`")
    config.addinivalue_line("markers", "postgresql: the database matters, so it is run again on PostgreSQL")
    config.addinivalue_line("markers", "only_postgresql: left out on SQLite, which has one writer at a time")


def pytest_collection_modifyitems(config, items):
    # The longest files first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)
    if connection.vendor != "postgresql":
        left_out = [item for item in items if item.get_closest_marker("only_postgresql")]
        items[:] = [item for item in items if item not in left_out]
        config.hook.pytest_deselected(items=left_out)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip fails, so that a missing program cannot pass for a green run."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def program():
    """Finds a program under one of its names, or skips the test that needs it."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        return pytest.skip(f"needs {names[0]}")

    return find


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()
    rates.limiter().storage.reset()


@pytest.fixture(autouse=True)
def _fresh_pulse():
    """An earlier test's may be from this clock's future."""
    heartbeat.pulse = heartbeat.Pulse()


@pytest.fixture(autouse=True, scope="session")
def _flush_past_the_ledgers_triggers():
    """Tests that commit are cleaned up by emptying every table, which the ledger refuses."""
    operations = type(connection.ops)
    sql_flush = operations.sql_flush

    def unguarded(self, *arguments, **options):
        vendor = self.connection.vendor
        return [*triggers.DROP[vendor], *sql_flush(self, *arguments, **options), *triggers.CREATE[vendor]]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "sql_flush", unguarded)
        yield


@pytest.fixture(scope="session")
def cards(tmp_path_factory, worker_id):
    """A folder for painted cards, which all workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    (folder := (own if worker_id == "master" else own.parent) / "cards").mkdir(exist_ok=True)
    return folder
