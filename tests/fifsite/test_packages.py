import pytest
from django.core.exceptions import ImproperlyConfigured

from ops.packages import added_games


@pytest.mark.parametrize("typed", ["race,game.sprint", " race, game.sprint, ", "race game.sprint race game"])
def test_packages_are_named_as_people_type_lists(monkeypatch, typed):
    monkeypatch.setenv("FIF_GAMES", typed)
    assert added_games(["game"]) == ["race", "game.sprint"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("missing", "is not installed"),
        ("json", "has no plugin.py"),
        ("star-fall", "not the name that Python imports"),
        ("other.game", "same key as another game"),
    ],
)
def test_a_bad_package_is_named_with_the_cause(monkeypatch, typed, words):
    monkeypatch.setenv("FIF_GAMES", typed)
    with pytest.raises(ImproperlyConfigured, match=f"FIF_GAMES: {typed} .*{words}"):
        added_games(["game"])
