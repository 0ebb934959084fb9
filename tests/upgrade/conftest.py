"""A site that the released code has filled, and ways to look at it from outside."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import psycopg
import pytest
from web3 import HTTPProvider, Web3

from tests.servers import initdb, postgres
from tests.site import Site
from tests.upgrade import today

RELEASE = "1872c88"
ROOT = Path(__file__).parents[2]
UNIT = 10**6
AFTER_FEE = Decimal("0.918")


class Balance(NamedTuple):
    tickets: Decimal
    tokens: Decimal
    claimable: Decimal


class OldSite(NamedTuple):
    site: Site
    manifest: dict
    backup: Path
    empty_database: dict  # the environment that names it


@pytest.fixture(scope="session")
def released_code(tmp_path_factory, program):
    archive = subprocess.run([program("git"), "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the git history, with commit {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def databases(request, program):
    """The environments of two empty databases."""
    if request.param == "sqlite":
        yield {}, {}
        return
    program(initdb())
    program("pg_dump")
    with postgres() as url:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute("create database restored")
        yield {"DATABASE_URL": url}, {"DATABASE_URL": f"{url.rpartition('/')[0]}/restored"}


@pytest.fixture(scope="module")
def old(released_code, databases, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("old"), **databases[0])
    script = "import django, gc, runpy, sys; gc.disable(); django.setup(); runpy.run_path(sys.argv[1])"
    environment = {"PYTHONPATH": str(released_code), "DJANGO_SETTINGS_MODULE": "fifsite.settings"}
    filled = subprocess.run(
        [sys.executable, "-c", script, Path(__file__).with_name("fill.py")],
        env=site.environment | environment,
        cwd=site.folder,
        capture_output=True,
        text=True,
    )
    assert filled.returncode == 0, filled.stderr
    manifest = json.loads((site.folder / "manifest.json").read_text())
    return OldSite(site, manifest, site.folder / "backup.tar.gz", databases[1])


class Upgraded:
    """Each player has a browser, with the session that the released code gave them."""

    def __init__(self, process, site, manifest):
        self.process, self.site, self.manifest = process, site, manifest
        for name, player in manifest["players"].items():
            self.call(today.open_browser, name, player["session"])
        self.call(today.open_browser, "guest")
        build = json.loads((ROOT / "contracts/build/Game.json").read_text())
        node = Web3(HTTPProvider((site.folder / "data/practice-chain/url").read_text().strip()))
        self.game = node.eth.contract(manifest["game_contract"], abi=build["abi"])

    def call(self, function, *arguments):
        return self.process.submit(function, *arguments).result(timeout=600)

    def visit(self, name, path, form=None):
        return self.call(today.visit, name, path, form)

    def read(self, name, path, form=None):
        page = self.visit(name, path, form)
        assert page.status == 200, (name, path, page)
        return page.text

    def stay_up(self, seconds, step_s=1):
        self.call(today.stay_up, seconds, step_s)

    def balance(self, name):
        page = self.read(name, "/wallet/")
        shown = (
            re.search(rf'data-balance="{kind}"[^>]* title="([\d.]+)"', page)[1]
            for kind in Balance._fields[:2]
        )
        claimable = self.game.functions.winnings(self.manifest["players"][name]["address"]).call()[0]
        return Balance(*map(Decimal, shown), Decimal(claimable) / UNIT)

    def balances(self, names):
        return {name: self.balance(name) for name in names}

    @property
    def released_balances(self):
        players = self.manifest["players"].items()
        return {
            name: Balance(*(Decimal(units) / UNIT for units in each["units"]))
            for name, each in players
            if "units" in each
        }

    def changes_since(self, before):
        """The tickets that came back, and what was won before the fee, each only where it is not zero."""
        back, won = {}, {}
        for name, now in self.balances(before).items():
            was = before[name]
            back[name] = now.tickets - was.tickets
            won[name] = now.claimable - was.claimable + (now.tokens - was.tokens) / AFTER_FEE
        return tuple(
            {name: float(amount) for name, amount in each.items() if abs(amount) > 0.00001}
            for each in (back, won)
        )

    def verify(self, path):
        """Fetch the record, with those of an event's matches, and return it if `fif verify` agrees."""
        record = json.loads(text := self.read("guest", path))
        (folder := self.site.folder / "records").mkdir(exist_ok=True)
        for match in (match for each in record.get("tournaments", []) for match in each["matches"]):
            if match["record"]:
                played = self.read("guest", f"/games/{match['game']}/record.json")
                (folder / f"{match['game']}.json").write_text(played)
        (folder / "record.json").write_text(text)
        self.call(today.command, "verify", os.fspath(folder / "record.json"))
        return record


@contextmanager
def upgraded(site, manifest, *, at):
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as process:
        try:
            process.submit(today.start, site.environment, at).result()
            yield Upgraded(process, site, manifest)
        finally:
            process.submit(today.stop).result()
