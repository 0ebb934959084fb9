import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_image_is_given_every_folder_of_the_wheel():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    given = (ROOT / ".dockerignore").read_text().split()
    assert [each for each in [*wheel["packages"], *wheel["force-include"]] if f"!{each}" not in given] == []
