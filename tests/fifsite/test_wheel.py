import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from core import words
from engine import games
from tests.guest import Guest, hear, say
from tests.site import Site

ROOT = Path(__file__).parents[2]


def a_wheel(folder):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.lengthy
@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_an_installed_site_serves_every_game_from_another_folder(tmp_path, source):
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path / "installed", source(tmp_path)], check=True)
    # -S leaves out the editable install's path, so only the installed files can be found.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    path = ":".join([str(tmp_path / "installed"), *libraries])
    command = [sys.executable, "-S", "-c", "from fifsite.cli import main; main()"]
    with Site(tmp_path / "elsewhere", command=command, PYTHONPATH=path) as site:
        guest = Guest(site)
        assets = re.findall(r'"(/static/[^"#]+)', guest.http.get(guest.page).text)
        assert any(re.fullmatch(r"/static/\w+/game/js/play\.js", asset) for asset in assets)
        assert {guest.http.get(asset).status_code for asset in assets} == {200}
        with guest.connect(site) as connection:
            hear(connection)
            assert len(say(connection, type="shuffle", turn=0)["images"]) == 12
        for game_type, language in product(games.installed().values(), ("en", "es")):
            asked = {"headers": {"Accept-Language": language}, "follow_redirects": True}
            page = guest.http.get(game_type.get_absolute_url(), **asked).raise_for_status().text
            assert words.say(game_type.__str__, language) in page
            assert ("Ajustes" in page) == (language == "es")
            own = [f"/static/{game_type.folder}/game.js", *re.findall(r'"(/static/[^"#]+)', page)]
            assert {guest.http.get(asset).status_code for asset in own} == {200}
