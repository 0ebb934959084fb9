"""One archive with all that a site keeps, made while it runs."""

import gzip
import os
import shutil
import sqlite3
import subprocess
import tarfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
from django.conf import settings
from django.db import connection, transaction
from psycopg.conninfo import make_conninfo

from core import locks
from core.refusals import Refusal

CHAIN = "practice-chain/chain.sqlite3"
DUMPS = {"sqlite": "site.sqlite3", "postgresql": "site.pgdump"}
FILES = (
    "secret-key",
    "*.json",
    "deployments/*",
    "pictures/*",
    "practice-chain/secret",
    "practice-chain/*.json",
)


def back_up(archive: Path) -> None:
    folder: Path = settings.DATA_DIR
    with TemporaryDirectory(dir=archive.parent) as scratch, ExitStack() as views:
        # Behind the gate no batch is signed, so the chain's copy has none that the database's lacks.
        # It is shut only while the two views are fixed, not while they are copied.
        with transaction.atomic():
            locks.take_all()
            copiers = {DUMPS[connection.vendor]: _view_of_database(views)}
            if (folder / CHAIN).exists():
                copiers[CHAIN] = _view_of_sqlite(folder / CHAIN, views)
        draft = Path(scratch) / "archive"
        draft.touch(0o600)
        with tarfile.open(draft, "w:gz", compresslevel=3) as tar:
            for name, copy_to in copiers.items():
                copy_to(copy := Path(scratch) / Path(name).name)
                tar.add(copy, name)
            for path in (path for pattern in FILES for path in folder.glob(pattern)):
                tar.add(path, str(path.relative_to(folder)))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(archive)


def restore(archive: Path) -> None:
    folder: Path = settings.DATA_DIR
    if connection.introspection.table_names() or (folder / CHAIN).exists():
        raise Refusal("A backup is restored only into an empty database and a new FIF_DATA_DIR.")
    connection.close()
    with TemporaryDirectory(dir=folder) as scratch:
        unpacked = Path(scratch)
        _unpack(archive, unpacked)
        dump = unpacked / DUMPS[connection.vendor]
        if not dump.exists():
            raise Refusal(f"{archive} holds no {connection.display_name} database. Check DATABASE_URL.")
        if connection.vendor == "postgresql":
            _run_client("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(dump))
            dump.unlink()
        else:
            shutil.move(dump, connection.settings_dict["NAME"])
        shutil.copytree(unpacked, folder, dirs_exist_ok=True)


def _unpack(archive: Path, folder: Path) -> None:
    """Plain files alone, and only into the folder. tarfile's own filter is missing before Python 3.11.4."""
    try:
        with tarfile.open(archive, "r:gz") as tar:
            for member in tar:
                target = (folder / member.name).resolve()
                if not target.is_relative_to(folder):
                    raise Refusal(f"{archive} is not a backup: it has a file outside its folder.")
                if member.isfile() and (content := tar.extractfile(member)):
                    target.parent.mkdir(0o700, parents=True, exist_ok=True)
                    target.touch(0o600)
                    with target.open("wb") as file:
                        shutil.copyfileobj(content, file)
            # Only at its very end does gzip compare its checksum.
            while tar.fileobj.read(2**16):
                pass
    except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refusal(f"{archive} is damaged, or is not a backup: {error}.") from error


def _view_of_database(views: ExitStack) -> Callable[[Path], None]:
    if connection.vendor == "sqlite":
        return _view_of_sqlite(connection.settings_dict["NAME"], views)
    viewer = views.enter_context(psycopg.connect(**connection.get_connection_params()))
    viewer.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
    [(snapshot,)] = viewer.execute("SELECT pg_export_snapshot()").fetchall()
    return lambda copy: _run_client("pg_dump", "--format=custom", f"--snapshot={snapshot}", f"--file={copy}")


def _view_of_sqlite(path: Path, views: ExitStack) -> Callable[[Path], None]:
    viewer = views.enter_context(closing(sqlite3.connect(path, isolation_level=None)))
    viewer.execute("BEGIN DEFERRED")
    viewer.execute("SELECT count(*) FROM sqlite_master").fetchall()
    return partial(_copy_sqlite, viewer)


def _copy_sqlite(viewer: sqlite3.Connection, copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as target:
        viewer.backup(target)


def _run_client(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise Refusal(f"{program} is missing. Install PostgreSQL's client programs.")
    address = {
        name: each for name, each in connection.get_connection_params().items() if isinstance(each, str | int)
    }
    # Not on the command line, which other users can read.
    password = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
    command = [program, f"--dbname={make_conninfo('', **address)}", *arguments]
    finished = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if finished.returncode:
        raise Refusal(" ".join(finished.stderr.split()))
