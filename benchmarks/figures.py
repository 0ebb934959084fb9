"""The staff's figures for 100,000 players who finished 1,000,000 games in the last year.

One game in five has a stake, and one in fifty a claim with its fee. The site's own chore counts them all.
"""

import json
import statistics
import time
from datetime import timedelta
from typing import Any

from benchmarks.progress import RUN_ID, _insert
from benchmarks.scratch import measure_in

PLAYERS, GAMES = 100_000, 1_000_000
STAKES, CLAIMS = GAMES // 5, GAMES // 50
FEE_UNITS = {"author": 20_000, "treasury": 42_000, "fund": 20_000}
ROLES = ("game", "token", *FEE_UNITS, "player")
YEAR_S = 364 * 24 * 3600
REPEATS = 5
PAGE = "/admin/figures/figures/"


def measure() -> dict[str, float]:
    return measure_in(__name__)


def _measure_here() -> dict[str, float]:
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from players.models import Player

    call_command("migrate", verbosity=0)
    for hurry in ("journal_mode = OFF", "synchronous = OFF", "foreign_keys = OFF", "cache_size = -700000"):
        connection.cursor().execute(f"PRAGMA {hurry}")
    _fill_games()
    _fill_ledger()
    connection.close()  # The chore and the pages get a new one, with the site's own settings.
    figures = _backfill()
    client = Client(SERVER_NAME="localhost")
    client.force_login(Player.objects.create(username="staff", is_staff=True, is_superuser=True))
    _load_ms(client, "/admin/")  # Staff come from there. It also loads what a server loads before it serves.
    for name, query in {"30_days": "30d", "365_days": "365d", "365_days_csv": "365d&csv=games"}.items():
        times_ms = [_load_ms(client, f"{PAGE}?period={query}") for _ in range(REPEATS)]
        figures[f"figures_{name}_median_ms"] = round(statistics.median(times_ms))
        figures[f"figures_{name}_slowest_ms"] = round(max(times_ms))
    return figures


def _at(count: int) -> str:
    """The time of row `n` of so many, which are spread over the year."""
    return f"datetime('now', ((n - {count}) * {YEAR_S} / {count}) || ' seconds')"


def _whose(count: int) -> str:
    """Any of the players who have signed up by then."""
    return f"1 + n * 2654435761 % 1000003 % (1 + (n - 1) * {PLAYERS} / {count})"


def _fill_games() -> None:
    from engine import games

    keys = list(games.installed())
    cases = " ".join(f"WHEN {number} THEN '{key}'" for number, key in enumerate(keys))
    game = {"game_key": f"CASE n % {len(keys)} {cases} END", "mode": "'solo'"}
    names = {"username": "'p' || n", "likeness": "'p' || n"}
    _insert("players.Player", 1, PLAYERS, id="n", date_joined=_at(PLAYERS), **names)
    _insert("engine.Game", 1, GAMES, id="n", uid=RUN_ID, created_at=_at(GAMES), **game)
    _insert("engine.Run", 1, GAMES, id=RUN_ID, game_id="n", player_id=_whose(GAMES), is_sealed="1")
    ending = {"ended_at": _at(GAMES), "score": "n", "level": "20", "lives_left": "0", "ranked": "1"}
    _insert("engine.Result", 1, GAMES, run_id=RUN_ID, player_id=_whose(GAMES), counted="1", **game, **ending)
    _insert("engine.Record", 1, GAMES, id="n", game_id="n")


def _fill_ledger() -> None:
    """Only the transfers that the figures read, so the balances are not kept."""
    from django.db import connection

    from wallet.amounts import UNIT
    from wallet.ledger import triggers
    from wallet.models import Account, Binding, Kind

    for statement in triggers.DROP["sqlite"]:
        connection.cursor().execute(statement)
    addresses = {role: role for role in ROLES}
    Binding.objects.create(is_practice=True, chain_id=1, first_block=0, play_money=True, addresses=addresses)
    tokens = {role: str(Account.objects.create(kind=Kind.TOKENS, address=role).pk) for role in ROLES}
    spent = Account.objects.create(kind=Kind.SPENT, address="player").pk
    key, escrow = "'run:' || n", f"n + {spent}"
    money = {"units": str(UNIT), "created_at": _at(STAKES)}
    _insert("wallet.Account", 1, STAKES, id=escrow, kind="'escrow'", label=key)
    _insert("wallet.Stake", 1, STAKES, key=key, player_id=_whose(STAKES), spent_units=str(UNIT), **money)
    sides = {"source_id": escrow, "target_id": str(spent)}
    _insert("wallet.Transfer", 1, STAKES, key=f"{key} || ':spend'", reason="'spent'", **sides, **money)
    for index, (role, units) in enumerate(FEE_UNITS.items()):
        sides = {"source_id": tokens["game"], "target_id": tokens[role]}
        money = {"units": str(units), "created_at": _at(CLAIMS), "reason": "'claimed'"}
        _insert("wallet.Transfer", 1, CLAIMS, key=f"'log:' || n || ':{index}:0'", **sides, **money)


def _backfill() -> dict[str, float]:
    """Without the rests between its steps."""
    from django.db.models import Sum
    from django.utils import timezone

    from figures import chore
    from figures.models import Tally

    now, steps_ms = timezone.now(), []
    chore.catch_up(now - chore.COMMIT_WITHIN)
    while True:
        began = time.perf_counter()
        has_more = chore.catch_up(now)
        steps_ms.append((time.perf_counter() - began) * 1000)
        if not has_more:
            break
    totals = dict(Tally.objects.values_list("measure").annotate(Sum("value")))
    expected = {"sign_ups": PLAYERS, "games": GAMES, "stakes": STAKES}
    expected |= {role: units * CLAIMS for role, units in FEE_UNITS.items()}
    assert {measure: totals[measure] for measure in expected} == expected
    began = time.perf_counter()
    chore.catch_up(now + timedelta(hours=1))
    return {
        "figures_idle_step_ms": round((time.perf_counter() - began) * 1000, 1),
        "figures_backfill_steps": len(steps_ms),
        "figures_backfill_s": round(sum(steps_ms) / 1000),
        "figures_median_step_ms": round(statistics.median(steps_ms)),
        "figures_slowest_step_ms": round(max(steps_ms)),
    }


def _load_ms(client: Any, path: str) -> float:
    began = time.perf_counter()
    assert client.get(path).status_code == 200
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    print(json.dumps(_measure_here()))
