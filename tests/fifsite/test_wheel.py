import re
import subprocess
import sys
import zipfile
from itertools import product
from pathlib import Path

import pytest

from core import words
from engine import games
from tests.guest import Guest, hear, say
from tests.site import Site


@pytest.mark.lengthy
def test_the_wheel_plays_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    # -S leaves out the editable install's path, so only the wheel's own files can be found.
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
