"""Follows docs/adding-a-game.md."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import rooms
from tests.browser.board import press_quit
from tests.browser.wallets import button
from tests.site import Site

pytestmark = pytest.mark.lengthy
PAGE = Path(__file__).parents[3] / "docs/adding-a-game.md"


def install(tmp_path):
    files = dict(re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE))
    assert 100 < sum(text.count("\n") for text in files.values()) < 200
    for name, text in files.items():
        (path := tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "installed"]
    subprocess.run([*pip, tmp_path / "source"], check=True, capture_output=True)
    return str(tmp_path / "installed")


def test_the_game_of_the_manual_is_installed_and_played_in_a_staked_room(visitor, tmp_path):
    with Site(tmp_path / "site", PYTHONPATH=install(tmp_path), FIF_GAMES="starfall") as site:
        site.forgive_stalls()
        winner, loser = pages = [rooms.newcomer(visitor(at=site), name) for name in ("stella", "astrid")]
        rooms.join(loser, rooms.open_room(winner, "/duel/?game=starfall"))
        for page in pages:
            button(page, "Ready").click()
        loser.wait_for_selector("#board canvas")
        expect(loser.locator("#board")).to_have_attribute("data-state", "playing")
        press_quit(loser)
        expect(winner.get_by_role("heading", name="You win")).to_be_visible()
        button(winner, "Verify").click()
        expect(winner.get_by_text("All agrees.")).to_be_visible()

        record = winner.request.get(winner.get_by_text("Download the record").get_attribute("href"))
        assert record.json()["players"][0]["result"]["score"] >= 10
        assert record.json()["result"]["prizes_units"] == [2_000_000, 0]
        (tmp_path / "record.json").write_text(record.text())
        assert site.fif("verify", str(tmp_path / "record.json")).returncode == 0
    assert "Traceback" not in site.output
    simulated = site.fif("simulate", "--game", "starfall", "--mode", "duel", "--players", "2")
    assert (simulated.returncode, "game starfall" in simulated.stdout) == (0, True), simulated.stderr
