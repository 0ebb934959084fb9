"""The server's draws, against the two verifiers. The browser's shares no code with the server."""

from copy import deepcopy
from random import Random

import pytest

from engine.verifying.reading import Disagreement, shaped
from tests.fairplay.test_verify import in_browser_code, is_accepted  # noqa: F401
from tests.tournaments.paper import Paper
from tournaments import formats, redrawing
from tournaments.record_shapes import Event


def played(name, field):
    chance, style, barred = Random(f"{name}:{field}"), formats.style_of(name, 7), set()
    paper = Paper(style, max(2, field - 2 * style.has_table), chance, 0.15)
    paper.draw()
    for _ in range(30):
        paper.field = min(field, paper.field + 1)
        barred |= {chance.randint(1, paper.field)} if chance.random() < 0.1 else set()
        away = {seed for seed in range(1, field + 1) if style.has_table and chance.random() < 0.2}
        if not paper.draw(barred | away, chance.randint(0, 1) * style.is_timed) and not style.is_timed:
            break
    record = paper.record(name, barred)
    event = shaped(Event, record)
    won = redrawing.prizes_of("", event, event.tournaments[0], paper.history, 1_000_001)
    prizes = [{"for": f"1:{index}", **each} for index, each in enumerate(won)]
    return record | {"added": [{"units": 1_000_001}], "prizes": prizes}


def redraw(record):
    event = shaped(Event, record)
    return redrawing.history_of("it", event, event.tournaments[0])


@pytest.mark.parametrize("name", formats.STYLES)
def test_the_browser_draws_every_field_as_the_server_does(request, name):
    fields = [*range(formats.STYLES[name].fields.start, 34), 100]
    records = [played(name, field) for field in fields]
    assert all(map(redraw, records))
    answers = request.getfixturevalue("in_browser_code")(records)
    assert [(field, said) for field, said in zip(fields, answers, strict=True) if not is_accepted(said)] == []


def swap_rivals(tournament):
    one, other = (match["players"] for match in tournament["matches"][:2])
    one[-1], other[-1] = other[-1], one[-1]


def crown_the_loser(tournament):
    match = next(
        each for each in tournament["matches"] if len({side["outcome"] for side in each["players"]}) > 1
    )
    for side in match["players"]:
        side["outcome"] = "lost" if side["outcome"] == "won" else "won"


def add_a_match(tournament):
    tournament["matches"].append(tournament["matches"][-1] | {"round": 90})


@pytest.mark.parametrize("name", formats.STYLES)
def test_both_verifiers_refuse_another_pairing_winner_or_match(request, name):
    forged = [deepcopy(played(name, 18)) for _ in range(3)]
    for record, change in zip(forged, (swap_rivals, crown_the_loser, add_a_match), strict=True):
        change(record["tournaments"][0])
        with pytest.raises(Disagreement, match="draws"):
            redraw(record)
    assert all("draws" in said for said in request.getfixturevalue("in_browser_code")(forged))
