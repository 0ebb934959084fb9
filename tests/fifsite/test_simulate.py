import json
import subprocess

import pytest

from tests.site import FIF


def simulate(tmp_path, *arguments):
    environment = {"FIF_DATA_DIR": str(tmp_path / "data"), "FIF_CHAIN_URL": "never read"}
    return subprocess.run([*FIF, "simulate", *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "mode",
    [
        pytest.param("highscore", marks=pytest.mark.lengthy),
        "duel",
        pytest.param("multiplayer", marks=pytest.mark.lengthy),
    ],
)
def test_players_play_settle_and_claim_in_a_scratch_folder(tmp_path, mode):
    ran = simulate(
        tmp_path, "--mode", mode, "--players", "3", "--records", str(tmp_path / "records"), "--json"
    )
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout)
    assert report["ok"]
    assert report["claimed_units"] == report["won_units"] > 0
    assert len(list((tmp_path / "records").iterdir())) == report["games"] >= 2
    assert not list(tmp_path.glob("data/*.sqlite3"))


@pytest.mark.lengthy
@pytest.mark.parametrize(("game", "mode"), [("snatch", "multiplayer"), ("sprint", "duel")])
def test_bots_play_a_variant_for_tickets_and_are_paid(tmp_path, game, mode):
    records = tmp_path / "records"
    ran = simulate(
        tmp_path, "--game", game, "--mode", mode, "--players", "3", "--records", str(records), "--json"
    )
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout)
    assert report["claimed_units"] == report["won_units"] > 0
    subprocess.run([*FIF, "verify", str(next(records.iterdir()))], check=True)


def test_a_field_out_of_range_is_refused(tmp_path):
    ran = simulate(tmp_path, "--mode", "duel", "--players", "0")
    assert (ran.returncode, "from 1 to 1000" in ran.stderr) == (2, True)
