import json
import subprocess

import pytest

from tests.site import FIF


@pytest.mark.lengthy
@pytest.mark.parametrize(("mode", "players"), [("duel", 4), ("multiplayer", 9), ("heats", 12)])
def test_bots_race_and_are_paid_and_their_records_verify(tmp_path, mode, players):
    def fif(*arguments):
        environment = {"FIF_DATA_DIR": str(tmp_path / "data")}
        ran = subprocess.run([*FIF, *arguments], env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    terms = ["--game", "race", "--mode", mode, "--players", str(players)]
    report = json.loads(fif("simulate", *terms, "--records", str(tmp_path / "records"), "--json"))
    assert report["ok"]
    assert report["claimed_units"] == report["won_units"] > 0
    paths = list((tmp_path / "records").iterdir())
    assert len(paths) >= report["games"] >= 2
    for path in paths:
        fif("verify", str(path), "--matches", str(tmp_path / "records"))
