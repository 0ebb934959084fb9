import pytest
from django.core.management import call_command

from game.pictures import builtin
from tests.game.pictures.mock_unsplash import KEY, MockUnsplash


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


@pytest.fixture
def few_drawings(monkeypatch):
    """Installing all 1,900 for each test would take most of its time."""
    few = builtin.catalogue()[:12]
    monkeypatch.setattr(builtin, "catalogue", lambda: few)


@pytest.fixture
def server(settings):
    with MockUnsplash() as server:
        settings.UNSPLASH_API_URL = server.url
        settings.UNSPLASH_KEY = KEY
        yield server


@pytest.fixture
def pictures(db, few_drawings, server, capsys, monkeypatch):
    """Runs `fif pictures` on the test database, which is migrated already, and returns what it printed."""
    monkeypatch.setattr("game.management.commands.pictures.call_command", lambda *args, **options: None)

    def run(*arguments):
        capsys.readouterr()
        call_command("pictures", *map(str, arguments))
        return capsys.readouterr().out

    return run
