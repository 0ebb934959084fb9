"""Leaderboards and profiles as whole pages, with 1,000 and with 100,000 players, who have ten games each.

The viewer stands in the middle of every board, and has played one game in a hundred of all there are.
"""

import json
import statistics
import time
from typing import Any

from benchmarks.scratch import measure_in

SIZES = {"1k": 1_000, "100k": 100_000}
GAMES_EACH = 10
REPEATS = 5
VIEWER = 1
NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT :first UNION ALL SELECT n + 1 FROM numbers WHERE n < :last) "
RUN_ID = "printf('%032x', n)"
# Uneven, as real ones are: most players have few wins, and ratings crowd around the middle.
SPREAD = "(n * 7919 % 10007)"
VALUES = {
    "score": (f"800000 + {SPREAD} * {SPREAD} + n % 977", 25_000_000),
    "wins": (f"1 + 300 / (100 + {SPREAD} % 1000) + 50 / (1 + {SPREAD})", 1),
    "rating": (f"1200 + {SPREAD} % 300 + n * 31 % 301", 1500),
    "points": (f"10 + {SPREAD} * {SPREAD} / 5000", 5000),
}


def measure() -> dict[str, float]:
    return measure_in(__name__)


def _measure_here() -> dict[str, float]:
    import django

    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from game.pictures.editions import install_builtin
    from players.models import Player

    call_command("migrate", verbosity=0)
    install_builtin()
    client = Client(SERVER_NAME="localhost")
    client.force_login(Player.objects.create(pk=VIEWER, username="viewer"))
    pages = {
        "leaderboard": [
            f"/leaderboards/{board.slug}/?by={board.measure}&span={span}"
            for board in _boards()
            for span in board.spans
        ],
        "profile": [
            "/players/viewer/",
            "/players/viewer/?before=5000",
            "/players/p500/",
            "/accounts/profile/",
        ],
    }
    figures: dict[str, float] = {}
    times: dict[str, list[float]] = {}
    filled = 0
    for label, size in SIZES.items():
        _fill(filled, size)
        filled = size
        for kind, paths in pages.items():
            costs = {path: _cost(client, path) for path in paths}
            figures[f"{kind}_{label}_most_queries"] = max(queries for queries, _ in costs.values())
            figures[f"{kind}_{label}_slowest_ms"] = round(max(ms for _, ms in costs.values()), 1)
            for path, (_, ms) in costs.items():
                times.setdefault(path, []).append(ms)
    for kind, paths in pages.items():
        figures[f"{kind}_worst_growth"] = round(max(times[path][1] / times[path][0] for path in paths), 2)
    return figures


def _boards() -> list[Any]:
    """Those of the first game and of the whole site. The other games' run the same queries."""
    from progress import boards

    return [board for board in boards.all_boards() if board.game_type is None or board.game_type.is_default]


def _fill(filled: int, size: int) -> None:
    from django.db import connection

    for hurry in ("journal_mode = OFF", "synchronous = OFF", "foreign_keys = OFF", "cache_size = -700000"):
        connection.cursor().execute(f"PRAGMA {hurry}")
    _fill_games(filled, size)
    _fill_boards(filled, size)
    connection.close()  # The pages get a new one, with the site's own settings.


def _insert(label: str, first: int, last: int, /, **columns: str) -> None:
    """A row for each `n`, of SQL expressions. The other columns get their defaults."""
    from django.apps import apps
    from django.db import connection

    meta = apps.get_model(label)._meta
    values: dict[str, Any] = {"first": first, "last": last}
    for field in meta.concrete_fields:
        if field.column not in columns and not field.primary_key and not field.has_db_default():
            columns[field.column] = f":{field.column}"
            values[field.column] = field.get_db_prep_save(field.get_default(), connection)
    names = ", ".join(f'"{name}"' for name in columns)
    rows = f"SELECT {', '.join(columns.values())} FROM numbers"
    connection.connection.execute(f"{NUMBERS} INSERT INTO {meta.db_table} ({names}) {rows}", values)


def _fill_games(filled: int, size: int) -> None:
    first, last = filled * GAMES_EACH + 1, size * GAMES_EACH
    at = "datetime('2020-01-01', n || ' minutes')"
    whose = f"CASE n % 100 WHEN 0 THEN {VIEWER} ELSE 1 + n * 7919 % {size} END"
    mode, rating = (
        "CASE n % 3 WHEN 0 THEN 'duel' ELSE 'solo' END",
        "CASE n % 3 WHEN 0 THEN 1400 + n % 211 END",
    )
    played = {"player_id": whose, "ended_at": at, "rating": rating, "fastest_find_ms": "500 + n % 997"}
    _insert("players.Player", max(filled, VIEWER) + 1, size, id="n", username="'p' || n", likeness="'p' || n")
    _insert("progress.Stats", filled + 1, size, player_id="n", games=str(GAMES_EACH))
    _insert("engine.Game", first, last, id="n", uid=RUN_ID, mode=mode, created_at=at)
    _insert("engine.Run", first, last, id=RUN_ID, game_id="n", player_id=whose, is_sealed="1")
    figures = {"score": VALUES["score"][0], "level": "20", "finds": "12", "lives_left": "0"}
    _insert(
        "engine.Result", first, last, run_id=RUN_ID, mode=mode, ranked="1", counted="1", **figures, **played
    )
    _insert("progress.Played", first, last, id="n", result_id=RUN_ID, **played)


def _fill_boards(filled: int, size: int) -> None:
    """Everyone is on every board, also on today's."""
    from django.db import connection, transaction
    from django.utils import timezone

    from progress import ranking

    connection.connection.create_function("ceiling_of", 1, ranking.ceiling_of)
    sheets = {
        board.sheet(span, timezone.now()): VALUES[board.measure]
        for board in _boards()
        for span in board.spans
    }
    for sheet, (value, _) in sheets.items():
        names = {"board": f"'{sheet.board}'", "last_day": f"'{sheet.last_day}'"}
        columns = {"player_id": "n", "value": value, "ceiling": f"ceiling_of({value})"}
        _insert("progress.Standing", filled + 1, size, **names, **columns)
    connection.connection.execute("DELETE FROM progress_band")
    connection.connection.execute(
        "INSERT INTO progress_band (last_day, board, ceiling, players)"
        " SELECT last_day, board, ceiling, count(*) FROM progress_standing GROUP BY 1, 2, 3"
    )
    for sheet, (_, middle) in sheets.items():
        with transaction.atomic():
            ranking.put(sheet, VIEWER, middle)
        assert ranking.size_of(sheet) == size


def _cost(client: Any, path: str) -> tuple[int, float]:
    """The queries, and the median processor time, which includes SQLite and ignores other programs."""
    from django.db import connection

    queries, times_ms = [], []

    def note(execute: Any, *arguments: Any) -> Any:
        queries.append(arguments[0])
        return execute(*arguments)

    assert client.get(path).status_code == 200
    with connection.execute_wrapper(note):
        client.get(path)
    for _ in range(REPEATS):
        began = time.process_time()
        client.get(path)
        times_ms.append((time.process_time() - began) * 1000)
    return len(queries), statistics.median(times_ms)


if __name__ == "__main__":
    print(json.dumps(_measure_here()))
