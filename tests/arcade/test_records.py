import json
import re
import subprocess
from functools import reduce
from operator import getitem

import pytest

from engine import record_format
from engine.models import Record
from game.potato import pausing
from pools.models import Pool
from rounds.models import Round
from tests.fairplay.test_verify import changed, fields, in_browser_code, in_python, is_accepted  # noqa: F401
from tests.pools.test_pools import back, pay
from tests.potato.test_potato import stop
from tests.site import FIF


def a_day(arcade, arena):
    for player in (0, 1):
        arcade.buy_plays(player)
        arcade.play(player, finds=player + 1)
    arcade.begin_play(0)
    arcade.wait(70)
    arcade.wait_until(arcade.today.closes_at)
    assert Round.objects.get(number=1).record
    return Record.objects.values_list("text", flat=True)


def two_tables(arcade, arena, hands=(2, 2, 2)):
    table = arcade.lit_table(hands)
    arcade.throw(table, twins=False)
    pausing.pause(table_id=table.pk, now=arcade.now)
    arcade.wait(7)
    pausing.resume(table_id=table.pk, now=arcade.now)
    arcade.wait(18)
    while not table.is_over:
        for _ in range(3):
            arcade.wait(2)
            arcade.throw(table)
        arcade.burn(table)
    stop(arcade, arcade.lit_table())
    return Record.objects.values_list("text", flat=True)


def a_table_of_version_1(arcade, arena):
    return two_tables(arcade, arena, (2, 1, 1))


def a_pool(arcade, arena):
    arena.started(2)
    for seat, tickets in [(0, 1), (0, 2), (1, 1)]:
        back(arena, arena.rooms[0], seat, tickets)
    arena.play()
    pay(arena)
    return [Pool.objects.get().record.text]


@pytest.mark.parametrize("games", [a_day, two_tables, a_table_of_version_1, a_pool])
def test_both_verifiers_accept_the_records_and_refuse_any_other_result(arcade, arena, games, in_browser_code):  # noqa: F811
    records = [json.loads(text) for text in games(arcade, arena)]
    forged = [
        changed(record, path, lambda value: value + 1)
        for record in records
        for path in fields(record)
        if ("result" in path and "round" not in path) or "total" in path
        if type(reduce(getitem, path, record)) is int
    ]
    for record in forged:
        record["checksum"] = record_format.checksum(record)
    assert len(forged) >= 4
    for answers in (list(map(in_python, records + forged)), in_browser_code(records + forged)):
        assert answers[: len(records)] == [record_format.sha256(record) for record in records]
        assert not any(map(is_accepted, answers[len(records) :]))


@pytest.mark.parametrize(("games", "model"), [(a_day, Round), (a_pool, Pool)])
def test_a_payouts_verify_button_names_its_record_and_its_settlement(arcade, arena, client, games, model):
    games(arcade, arena)
    sheet = model.objects.exclude(record=None).get()
    page = client.get(sheet.get_absolute_url()).text
    ((record, settlement),) = re.findall(r'data-verify="(.+?)" data-settlement="(.+?)"', page)
    assert client.get(record).text == sheet.record.text
    assert client.get(settlement).json()["record_hash"] == sheet.record.sha256


@pytest.mark.lengthy
@pytest.mark.parametrize("mode", ["daily", "potato", "pools"])
def test_a_simulation_is_paid_and_claimed_with_a_clean_audit(tmp_path, monkeypatch, mode):
    monkeypatch.setenv("FIF_DATA_DIR", str(tmp_path))
    line = [*FIF, "simulate", f"--mode={mode}", "--players=2", "--json", f"--records={tmp_path}/records"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    figures = json.loads(done.stdout)
    assert (figures["ok"], figures["claimed_units"]) == (True, figures["won_units"])
    assert figures["wins"] >= 2
    files = [file for file in tmp_path.glob("records/*") if not file.name.startswith("event-")]
    answers = [in_python(json.loads(file.read_text())) for file in files]
    assert {is_accepted(answer) for answer in answers} == {True}, answers
