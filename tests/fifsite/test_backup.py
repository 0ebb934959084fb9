import io
import tarfile

import psycopg
import pytest

from fifsite import backups
from players.refusals import Refusal
from tests.guest import Guest, hear, say
from tests.site import Site


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.lengthy)])
def test_a_running_site_is_backed_up_and_goes_on_elsewhere(request, tmp_path, database):
    old, new = {}, {}
    if database == "postgresql":
        request.getfixturevalue("program")("pg_dump")
        old["DATABASE_URL"] = url = request.getfixturevalue("postgres_url")
        with psycopg.connect(url, autocommit=True) as server:
            server.execute("create database restored")
        new["DATABASE_URL"] = f"{url.rpartition('/')[0]}/restored"
    archive = tmp_path / "backup.tar.gz"
    with Site(tmp_path / "old", **old) as site, (guest := Guest(site)).connect(site) as connection:
        hear(connection)
        assert say(connection, type="shuffle", turn=0)["turn"] == 1
        (site.folder / "data/pictures").mkdir(exist_ok=True)
        (site.folder / "data/pictures/photo.webp").write_bytes(b"a photo")
        made = site.fif("backup", str(archive))
        assert made.returncode == 0, made.stderr
    assert archive.stat().st_mode & 0o777 == 0o600

    site = Site(tmp_path / "new", **new)
    restored = site.fif("restore", str(archive))
    assert restored.returncode == 0, restored.stderr
    assert (site.folder / "data/pictures/photo.webp").read_bytes() == b"a photo"
    # It starts only on its own chain, and knows the guest only under its own secret key.
    with site, guest.connect(site) as connection:
        after = hear(connection)
        assert after["turn"] == 1 + (3 - after["lives"])
        audit = site.fif("audit")
        assert audit.returncode == 0, audit.stdout


@pytest.mark.django_db
def test_a_database_in_use_is_not_overwritten(tmp_path):
    with pytest.raises(Refusal, match="empty database"):
        backups.restore(tmp_path / "backup.tar.gz")


@pytest.mark.parametrize(("name", "kept", "complaint"), [("../out", None, "outside"), ("in", -6, "damaged")])
def test_a_bad_archive_is_refused(tmp_path, name, kept, complaint):
    archive, member = tmp_path / "backup.tar.gz", tarfile.TarInfo(name)
    member.size = 9000
    with tarfile.open(archive, "w:gz") as tar:
        tar.addfile(member, io.BytesIO(bytes(member.size)))
    archive.write_bytes(archive.read_bytes()[:kept])
    with pytest.raises(Refusal, match=complaint):
        backups._unpack(archive, tmp_path / "data")
    assert not (tmp_path / "out").exists()
