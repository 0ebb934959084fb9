import copy
import hashlib
import json
import os
import re
import subprocess
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest

from engine import record_format, shares
from engine.models import Game, Record, Run
from engine.owners import Owner
from engine.practice.closing import close_run
from engine.rules import Fold, closed_at
from engine.runs.starting import create_run, start_run
from engine.verifying import reading
from fifsite.games import GAMES
from game import rules
from game.rules import transcript
from game.rules.adapter import RULES, to_log
from game.rules.bot import Habits
from ops.verifying import command, modes
from rooms import closing, verdict
from tests.contracts.economy import KEYS
from tests.fairplay.conftest import PERSON
from tests.game.playing import find, miss, moves_until, store
from tests.site import FIF

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/example-record.json"
CLUMSY = Habits(1500, 0.35, 0.3, 0.3, last_level=11)
# What a forger who also mends the checksum can change, leaving another possible game. docs/records.md lists
# it.
FREE = re.compile(
    r"version|id|started_at|is_training|bank\.(name|edition|size)|match\.(duration_ms|places|plays_on)"
    r"|players\.\d+\.(address|boosts|hints|lives|moves\.\d+\.(at_ms|top|bottom))"
    r"|result\.(record_to_beat|prize_units)"
)


@pytest.fixture
def in_browser_code(program):
    line = [program("node"), Path(__file__).with_name("verify.mjs")]
    return lambda records: json.loads(subprocess.check_output(line, input=json.dumps(records).encode()))


def in_python(record):
    try:
        modes.verify(record, GAMES)
    except (reading.Disagreement, reading.Unreadable) as error:
        return str(error)
    return record_format.sha256(record)


def is_accepted(answer):
    return bool(re.fullmatch("[0-9a-f]{64}", answer))


def fields(content, path=()):
    if isinstance(content, dict | list):
        for step in content if isinstance(content, dict) else range(len(content)):
            yield from fields(content[step], (*path, step))
    else:
        yield path


def changed(record, path, change):
    record = copy.deepcopy(record)
    holder = reduce(getitem, path[:-1], record)
    holder[path[-1]] = change(holder[path[-1]])
    return record


def nudged(value):
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return not value if isinstance(value, bool) else (value or 0) + 1


def mended(record):
    return record | {"checksum": record_format.checksum(record)}


def solo_with_power_ups(clock):
    run = create_run(Game(mode="solo"), Owner(guest=uuid4()), now=clock.now)
    Run.objects.filter(pk=run.pk).update(loadout={"lives": 3, "boosts": 1, "hints": 1})
    run = start_run(run_id=run.pk, player_bytes=bytes(range(16)), now=clock.now)
    first = run.first_state()
    hint, boost = rules.Move(rules.MoveKind.HINT, 600), rules.Move(rules.MoveKind.BOOST, 1600)
    store(run, miss(first, 500), hint, find(first, 1500), boost)
    return run


def test_both_verifiers_rank_solo_by_the_rule_of_its_version(court, clock, in_browser_code):
    run = create_run(Game(mode="solo", is_training=True), Owner(guest=uuid4()), now=clock.now)
    close_run(run_id=run.pk, now=clock.now, abandon=True)
    training = json.loads(Record.objects.get().text)
    old = {name: value for name, value in training.items() if name != "is_training"} | {"version": 1}
    ranked = {"result": {"ranked": True}}
    good = [training, training | ranked | {"is_training": False}, old | ranked]
    bad = [training | ranked, training | {"is_training": False}, old, old | ranked | {"version": 2}]
    records = [mended(each) for each in good + bad]
    for answers in (map(in_python, records), in_browser_code(records)):
        assert [is_accepted(each) for each in answers] == [True] * 3 + [False] * 4


@pytest.mark.lengthy
def test_both_verifiers_accept_real_records_and_refuse_any_one_changed_field(court, in_browser_code):
    solo = solo_with_power_ups(court.clock)
    court.high_score(0, CLUMSY, tickets=2)
    court.high_score(1, replace(CLUMSY, last_level=9))
    court.match(CLUMSY, replace(PERSON, last_level=10))
    court.match(*[replace(PERSON, last_level=9)] * 3)
    stopped, first, _ = court.duel()
    court.move(first, "find")
    court.bank.stay_up(minutes=5)
    closing.close_if_over(room_id=stopped.pk, now=court.clock.now, abort="staff")
    assert close_run(run_id=solo.pk, now=court.clock.now)
    stored = list(Record.objects.all())
    records = [json.loads(each.text) for each in stored]
    hashes = [hashlib.sha256(each.text.encode()).hexdigest() for each in stored]
    assert len(records) == 6
    assert [in_python(record) for record in records] == in_browser_code(records) == hashes

    edits = [(path, changed(record, path, nudged)) for record in records for path in fields(record)]
    edited = [record for _, record in edits]
    assert not any(map(is_accepted, [*map(in_python, edited), *in_browser_code(edited)]))

    forgeries = [(path, mended(record)) for path, record in edits if path != ("checksum",)]
    answers = in_browser_code([record for _, record in forgeries])
    for (path, record), answer in zip(forgeries, answers, strict=True):
        name = ".".join(map(str, path))
        assert is_accepted(in_python(record)) == is_accepted(answer), name
        is_free = FREE.fullmatch(name) or record["result"].get("outcome") == "void"
        assert is_free or not is_accepted(answer), name


def random_match(chance):
    secret, count = chance.randbytes(32), chance.randint(1, 4)
    terms = rules.Terms(rules.game_seed(secret, [None] * count), chance.choice([10, 1900]))
    match = verdict.Terms(
        chance.choice([5_000, 60_000, 400_000]),
        chance.randint(1, 2),
        chance.random() < 0.3,
        chance.randint(1, 2),
    )
    skills = [Habits(chance.choice([2000, 90_000]), 0, 0.2, 0.2, chance.randint(9, 12)) for _ in range(count)]
    logs = [list(moves_until(rules.begin(terms), skill, chance.choice("ab"), 500_000)) for skill in skills]
    logs = [list(map(to_log, moves)) for moves in logs]
    states, outage_ms = (
        [Fold.of(RULES, rules.begin(terms), moves) for moves in logs],
        chance.randint(0, 100_000),
    )
    cut_short = match.version == 2 and verdict.decide_before_outage(states, match, outage_ms)
    decided = cut_short or verdict.decide(states, match, 500_000)
    players = [
        {"bytes": "00" * 16, "lives": 3, "boosts": 0, "hints": 0}
        | {"moves": [*(move.written() for move in moves), {"kind": "close", "at_ms": 500_000}]}
        | transcript.outcome(closed_at(RULES, rules.begin(terms), moves, decided.over_ms).state)
        for moves in logs
    ]
    won = dict(zip(decided.winners, shares.split(count * 10**6, [1] * len(decided.winners)), strict=True))
    result = {"outcome": "finished", "reason": decided.reason.value, "places": decided.places}
    result |= {"decided_ms": decided.decided_ms, "over_ms": decided.over_ms}
    result |= {"outage_ms": outage_ms if cut_short else None}
    return mended(
        json.loads(EXAMPLE.read_text())
        | {"secret": secret.hex(), "commitment": rules.commitment(secret), "seed": terms.seed.hex()}
        | {"bank": {"name": "été 猫", "size": terms.bank_size}, "players": players}
        | {"version": match.version}
        | {"match": vars(match) | {"pot_units": count * 10**6}}
        | {"result": result | {"prizes_units": [won.get(seat, 0) for seat in range(count)]}}
    )


def test_the_browser_reaches_the_servers_verdict_in_random_matches(in_browser_code):
    chance = Random(1)
    records = [random_match(chance) for _ in range(200)]
    assert {record["result"]["reason"] for record in records} == set(verdict.Reason)
    assert any(record["result"]["places"].count(1) > 1 for record in records)
    hashes = list(map(record_format.sha256, records))
    assert in_browser_code(records) == list(map(in_python, records)) == hashes


def test_a_field_of_the_wrong_kind_is_refused_and_crashes_neither(in_browser_code):
    record = json.loads(EXAMPLE.read_text())
    paths = {
        path[:depth] for path in fields(record) for depth in range(1, 6) if 1 not in path and 2 not in path
    }
    odd = [
        changed(record, path, lambda _, to=to: to) for path in paths for to in ({}, [[]], "x", -1, 0.5, 1e30)
    ]
    assert not any(map(is_accepted, [*map(in_python, odd), *in_browser_code(odd)]))


@pytest.fixture
def fif_verify(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "record.json").write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        status = command.main([str(tmp_path / "record.json"), *map(str, options)], GAMES)
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("path", "named"),
    [
        (("secret",), "commitment: the record says"),
        (("players", 1, "bytes"), "seed: the record says"),
        (("players", 0, "tries", 0, "clock_s"), "players[0].tries[0].clock_s: the record says"),
        (("players", 0, "result", "score"), "players[0].result.score: the record says"),
        (("result", "places", 0), "result.places[0]: the record says"),
        (("players", 0, "address"), "checksum: "),
    ],
)
def test_the_first_thing_that_does_not_agree_is_named(fif_verify, path, named):
    status, output = fif_verify(changed(json.loads(EXAMPLE.read_text()), path, nudged))
    assert (status, named in output) == (1, True), output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_keeps_its_hash_however_it_is_saved(fif_verify, encoding):
    record = json.loads(EXAMPLE.read_text())
    saved = (
        json.dumps(dict(reversed(record.items())), indent=4).replace("\n", "\r\n").replace(": 8,", ": 8.0,")
    )
    status, output = fif_verify(saved.encode(encoding))
    assert (status, record_format.sha256(record) in output) == (0, True)


def test_a_file_that_is_not_a_record_gets_a_clear_message(fif_verify):
    for data, message in {
        b"": "is empty",
        b"<!doctype html>": "is not JSON (line 1, column 1",
        EXAMPLE.read_bytes()[:500]: "is not JSON",
        b"\x89PNG\r\n\x1a\n": "is not Unicode text",
        b'"\\ud800"': "is not Unicode text",
        b"[1]": "not a record",
        b'{"a": 1, "a": 2}': 'the field "a" twice',
        b"[" * 17 + b"]" * 17: "nested more than 16",
        b"[" * 10**6: "nested more than 16",
        b"9" * 5000: "number far longer",
        b" " * (32 * 2**20 + 1): "larger than 32 MiB",
        b'{"format": "find-it-first/record", "version": 3}': "has version 3",
        b'{"format": "find-it-first/record", "version": 1, "mode": "chess"}': 'has the mode "chess"',
    }.items():
        status, output = fif_verify(data)
        assert (status, message in output) == (2, True), output


def test_the_command_needs_no_database_and_makes_no_data_folder(tmp_path):
    environment = os.environ | {"FIF_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nonsense"}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    done = subprocess.run([*FIF, "verify", EXAMPLE], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout[:11], list(tmp_path.iterdir())) == (0, "All agrees.", [])


def test_only_the_chain_shows_a_record_that_was_rewritten_whole(
    court, client, fif_verify, tmp_path, settings
):
    def check(record, settlement, *options):
        (tmp_path / "settlement.json").write_text(json.dumps(settlement))
        return fif_verify(
            record, "--settlement", tmp_path / "settlement.json", "--node", settings.CHAIN_URL, *options
        )

    court.finished_duel()
    room = court.finished_duel()
    record, address = client.get(f"/games/{room.pk}/record.json").json(), f"/games/{room.pk}/settlement.json"
    assert "not settled yet" in check(record, client.get(address).json())[1]
    court.bank.settle()
    settlement = client.get(address).json()
    status, output = check(record, settlement)
    assert (status, "settled that batch with that hash" in output) == (0, True)
    assert "did not settle" in check(record, settlement, "--contract", KEYS.first.address)[1]

    forged = mended(changed(record, ("players", 0, "address"), nudged))
    assert fif_verify(forged)[0] == 0
    assert "does not list this record" in check(forged, settlement)[1]
    settlement["batch"]["record_hashes"] = [record_format.sha256(forged)]
    assert "batch.records_hash: the record says" in check(forged, settlement)[1]
    settlement["batch"]["records_hash"] = hashlib.sha256(
        bytes.fromhex(record_format.sha256(forged))
    ).hexdigest()
    status, output = check(forged, settlement)
    assert (status, "the chain has 0x" in output) == (1, True)
