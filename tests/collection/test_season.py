import json
import subprocess

import pytest

from tests.site import FIF


@pytest.mark.lengthy
def test_a_season_adds_up_and_skill_beats_equipment(tmp_path):
    command = [*FIF, "simulate", "--mode", "collection", "--players", "3", "--json"]
    ran = subprocess.run(command, env={"FIF_DATA_DIR": str(tmp_path)}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    report = json.loads(ran.stdout)
    assert report["mw_earned_units"] > report["mw_spent_units"] > 0
    assert report["skill_won_percent"] >= 70
