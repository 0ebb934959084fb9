import io
import tarfile

import psycopg
import pytest

from core.refusals import Refusal
from ops import backups
from tests.chains import anvil
from tests.contracts.economy import KEYS, Economy
from tests.guest import Guest, hear, say
from tests.site import Site, wait_for
from wallet.amounts import UNIT


@pytest.mark.lengthy
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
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


WIN = """
from types import SimpleNamespace
from django.utils import timezone
from tests.wallet.pots import lose, win
player = Player.objects.create(username="winner", adult_since=timezone.now())
Wallet.objects.create(player=player, address="{address}")
bank = SimpleNamespace(clock=SimpleNamespace(now=timezone.now()))
lose(bank, player, 10)
win(bank, player, 10)
"""


@pytest.mark.lengthy
def test_the_documented_recovery_on_a_real_chain_ends_and_pays_once(tmp_path):
    archive, winner = tmp_path / "backup.tar.gz", KEYS.first.address
    with anvil() as chain:
        economy = Economy.deploy(chain, tmp_path, batch_delay_s=3600)
        economy.give_tickets(KEYS.first, 10 * UNIT)
        on_chain = {
            "FIF_CHAIN_URL": f"http://{chain.host}",
            "FIF_DEPLOYMENT": economy.deployment.launcher,
            "FIF_OPERATOR_KEY": KEYS.operator.key.hex(),
            "FIF_CONFIRMATIONS": "0",
            "FIF_CHAIN_POLL_S": "1",
        }
        with Site(tmp_path / "old", **on_chain) as old:
            wait_for(lambda: "ledger 10," in old.fif("audit").stdout, "the purchase to be indexed")
        won = old.fif("shell", "-c", WIN.format(address=winner))
        assert won.returncode == 0, won.stderr
        assert old.fif("backup", str(archive)).returncode == 0
        with old:
            wait_for(lambda: economy.read(economy.game.pendingBatches()), "the batch")

        new = Site(tmp_path / "new", **on_chain)
        assert new.fif("restore", str(archive)).returncode == 0
        with new:
            wait_for(lambda: "go on after" in new.fif("reconcile", "--restored").stderr, "the halt")
            economy.wait(3601)
            assert "already paid 10" in new.fif("reconcile", "--restored").stdout
            assert "Staking has resumed" in new.fif("reconcile", "--restored", "--apply").stdout
            audit = new.fif("audit")
            assert (audit.returncode, "(unsettled 0)" in audit.stdout) == (0, True), audit.stdout
        assert (economy.read(economy.game.winnings(winner))[0], economy.read(economy.game.nextBatch())) == (
            10 * UNIT,
            2,
        )
