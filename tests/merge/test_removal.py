"""2048 is one folder, its tests and one line."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.site import Site

ROOT = Path(__file__).parents[2]
MENTION = re.compile(r"\b2048\b|arcade[./]merge|\bmerge[-/]")
PAGES = "/ /help/ /arcade/ /solo/ /duel/ /multiplayer/ /tournaments/ /tours/ /daily/ /potato/ /leaderboards/"


@pytest.fixture
def without(tmp_path, program):
    """A copy of the project without it."""
    listed = subprocess.check_output([program("git"), "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in listed:
        if not name.startswith(("arcade/merge/", "tests/merge/")):
            (copy := tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)
    games = tmp_path / "project/fifsite/games.py"
    games.write_text(games.read_text().replace('    "arcade.merge",\n', ""))
    return tmp_path / "project"


def test_no_other_source_file_names_it(without):
    sources = [
        path
        for path in without.rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css", ".toml", ".json")
    ]
    ours = [
        path for path in sources if not re.search("vendor|contracts|lock", str(path.relative_to(without)))
    ]
    assert len(ours) > 500
    assert [path for path in ours if MENTION.search(path.read_text())] == []


@pytest.mark.lengthy
def test_a_site_on_which_it_was_played_works_without_it(without, tmp_path):
    site = Site(tmp_path / "site")
    with site, httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser:
        assert "2048" in browser.get("/").text
        browser.get("/arcade/merge/daily/").raise_for_status()
        run = browser.post(
            "/arcade/merge/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        ).headers["Location"]
        cookies = browser.cookies
    site.command = [sys.executable, "-c", "from fifsite.cli import main; main()"]
    site.environment["PYTHONPATH"] = str(without)
    with site, httpx.Client(base_url=site.url, trust_env=False, timeout=30, cookies=cookies) as browser:
        for page in PAGES.split():
            assert not MENTION.search(browser.get(page).raise_for_status().text), page
        assert [browser.get(page).status_code for page in ("/arcade/merge/", "/duel/?game=merge", run)] == [
            404
        ] * 3
        assert browser.post("/solo/", data={"csrfmiddlewaretoken": cookies["csrftoken"]}).status_code == 302
        assert site.fif("audit").returncode == 0
    assert "Traceback" not in site.output
