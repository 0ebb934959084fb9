"""Reading a balance and a page of history, with a thousand and with a million entries in the ledger."""

import json
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.scratch import measure_in

SIZES = {"1k": 1_000, "1m": 1_000_000}
REPEATS = 200
ADDRESS = "0x" + "1" * 40
# Every entry is the reader's own, which is the worst case: a quarter on each side of two accounts.
FILL = """
    WITH RECURSIVE numbers(n) AS (SELECT %s UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)
    INSERT INTO wallet_transfer (key, source_id, target_id, units, reason, transaction_hash, created_at)
    SELECT 'bench:' || n,
           CASE n %% 4 WHEN 0 THEN %s WHEN 1 THEN %s WHEN 2 THEN %s ELSE %s END,
           CASE n %% 4 WHEN 0 THEN %s WHEN 1 THEN %s WHEN 2 THEN %s ELSE %s END,
           2 - n %% 2, 'sent', '', CURRENT_TIMESTAMP
    FROM numbers
"""


def measure() -> dict[str, float]:
    return measure_in(__name__)


def _measure_here() -> dict[str, float]:
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from players.models import Player
    from wallet import history
    from wallet.models import Account, Kind, Wallet
    from wallet.purse import purse_of

    call_command("migrate", verbosity=0)
    player = Player.objects.create(username="reader")
    Wallet.objects.create(player=player, address=ADDRESS)
    tickets, tokens = (
        Account.objects.create(kind=kind, address=ADDRESS).pk for kind in (Kind.TICKETS, Kind.TOKENS)
    )
    all_tickets, all_tokens = (
        Account.objects.get(kind=kind).pk for kind in (Kind.TICKET_SUPPLY, Kind.TOKEN_SUPPLY)
    )
    sides = [all_tickets, tickets, all_tokens, tokens, tickets, all_tickets, tokens, all_tokens]

    figures, filled = {}, 0
    for label, size in SIZES.items():
        with connection.cursor() as cursor:
            cursor.execute(FILL, [filled, size - 1, *sides])
        filled = size
        assert purse_of(player).tickets_units == size // 4
        reads: dict[str, Callable[[], object]] = {
            "balance": partial(purse_of, player),
            "history": partial(history.page, ADDRESS),
            "history_middle": partial(history.page, ADDRESS, before=size // 2),
        }
        for name, read in reads.items():
            figures[f"{name}_{label}_queries"] = _queries(read)
            figures[f"{name}_{label}_ms"] = round(statistics.median(_ms(read) for _ in range(REPEATS)), 2)
    return figures


def _queries(read: Callable[[], object]) -> float:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    with CaptureQueriesContext(connection) as captured:
        read()
    return len(captured)


def _ms(read: Callable[[], object]) -> float:
    began = time.perf_counter()
    read()
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    print(json.dumps(_measure_here()))
