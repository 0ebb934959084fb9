import json

import pytest

from engine.models import Record
from fifsite.games import GAMES
from ops.verifying import command
from tests.fairplay.test_verify import changed, nudged
from tests.tournaments.conftest import ABSENT, arena  # noqa: F401
from tournaments.models import Event


@pytest.fixture
def played(request):
    """An event of five, in which the lower seed wins and the last never comes."""
    ground = request.getfixturevalue("arena")

    def play(**terms):
        ground.play_out(ground.started(5, **terms), lambda seed: ABSENT if seed == 5 else seed - 1)
        return ground

    return play


@pytest.mark.parametrize("terms", [{}, {"format": "heats"}, {"starts_s": (60, 3600), "tour_percent": 30}])
def test_an_events_record_is_checked_against_those_of_its_matches(played, terms, tmp_path, capsys, client):
    def verify(record):
        (tmp_path / "event.json").write_text(json.dumps(record, indent=2))
        return command.main([str(tmp_path / "event.json")], GAMES), "".join(capsys.readouterr())

    played(**terms)
    stored = Event.objects.get().record
    record = json.loads(stored.text)
    assert "is missing" in verify(record)[1]
    for each in Record.objects.exclude(game=None):
        (tmp_path / f"{each.game.uid}.json").write_text(each.text)
    status, output = verify(record)
    assert (status, stored.sha256 in output) == (0, True), output
    assert client.get(f"/records/{stored.sha256}/settlement.json").json()["record_hash"] == stored.sha256
    final = ("tournaments", 0, "matches", -1)
    for path in [
        (*final, "record"),
        (*final, "players", 0, "score"),
        (*final, "players", 0, "fee_units"),
        ("prizes", -1, "units"),
        ("prizes", -1, "address"),
    ]:
        assert verify(changed(record, path, nudged))[0] == 1, path
