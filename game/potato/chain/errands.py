"""The operator's calls that open and end tables.

A source is asked only when the outbox is free, so the chain already shows whether an earlier call has landed.
"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from web3.contract import Contract
from web3.contract.contract import ContractFunction

from core import live
from engine.models import Prize, Record
from engine.runs import log
from game.potato import contract, rules, tally
from game.potato.adapter import from_log
from game.potato.chain import mirror
from game.potato.chain.blueprint import HANDS, NAME
from game.potato.contract import NOBODY, Seen, Stage
from game.potato.models import ChainTable, Table
from players.alerts import alert_staff
from rooms.models import Room, Stop
from wallet.chain.client import Chain, ChainError, NodeDown
from wallet.chain.deployment import Deployment
from wallet.extensions import installing
from wallet.signals import wake_settling

logger = logging.getLogger(__name__)

# The outbox waits for each transaction's confirmations, so tables that are due together share one.
MAX_CALLS = 4
# The contract stops taking the word this much before the site gives up, so that the two agree.
MARGIN = timedelta(seconds=30)
MIN_WAIT = timedelta(seconds=30)
MAX_OPENING_RETRY_S, MAX_ENDING_RETRY_S = 5, 600
# A transaction that the outbox has given up may still land.
WATCH_FOR = timedelta(hours=1)


def urgent_call(deployment: Deployment, now: datetime) -> ContractFunction | None:
    """For the front of `wallet.bridge.errands.sources`, since players wait for an opening."""
    return next_call(deployment, now) if _openings(now).exists() else None


def next_call(deployment: Deployment, now: datetime) -> ContractFunction | None:
    endings = ChainTable.objects.filter(due_at__lte=now, room__ended_at__isnull=False).order_by("due_at")
    due = [*_openings(now)[:MAX_CALLS], *endings[:MAX_CALLS]][:MAX_CALLS]
    if not due or not (installed := installing.find(deployment, NAME)):
        return None
    hands = installed[HANDS]
    calls = list(_accepted_calls(deployment, hands, due, now))
    if len(calls) > 1:
        return hands.functions.multicall([hands.encode_abi(call.fn_name, call.args) for call in calls])
    return next(iter(calls), None)


def on_room_ended(room: Room, now: datetime, **signal: Any) -> None:
    if room.game_key == rules.KEY and ChainTable.objects.filter(room=room).update(due_at=now, tries=0):
        wake_settling(now=now)


def _openings(now: datetime) -> QuerySet[ChainTable]:
    unseen = ChainTable.objects.filter(due_at__lte=now, number=None, room__ended_at=None)
    return unseen.filter(word_by__gte=now + MARGIN + MIN_WAIT).order_by("word_by")


def _accepted_calls(
    deployment: Deployment, hands: Contract, due: Iterable[ChainTable], now: datetime
) -> Iterator[ContractFunction]:
    """Each is tried out by itself, so that one which fails holds up no other."""
    chain = deployment.chain
    for row in due:
        table = Table.objects.get(pk=row.pk)
        _put_off(row, MAX_ENDING_RETRY_S if table.is_over else MAX_OPENING_RETRY_S, now)
        try:
            if call := (_ending if table.is_over else _opening)(chain, hands, table, row, now):
                with chain.explained():
                    call.estimate_gas({"from": chain.read(deployment.game.functions.operator())})
                yield call
        except NodeDown:
            raise
        except ChainError as error:
            logger.warning("%s waits for the chain: %s", table, error)
            ChainTable.objects.filter(pk=row.pk).update(problem=str(error))
        except Exception:
            logger.exception("%s could not go on. The others do.", table)


def _put_off(row: ChainTable, max_s: int, now: datetime) -> None:
    due_at = now + timedelta(seconds=min(max_s, 2 ** min(row.tries, 10) - 1))
    ChainTable.objects.filter(pk=row.pk, due_at=row.due_at).update(due_at=due_at, tries=row.tries + 1)
    wake_settling(now=due_at)


def _opening(
    chain: Chain, hands: Contract, table: Table, row: ChainTable, now: datetime
) -> ContractFunction | None:
    if contract.read_table(chain, hands, table.pk):
        return None
    wait_s = int((row.word_by - MARGIN - now).total_seconds())
    return hands.functions.open(table.pk.bytes, *astuple(mirror.opening_of(table)), wait_s)


def _ending(
    chain: Chain, hands: Contract, table: Table, row: ChainTable, now: datetime
) -> ContractFunction | None:
    """A win waits for staff's decision on a hold, since the chain cannot take it back."""
    # Read once, or a hold that came in between would look like a win for nobody.
    prizes = dict(Prize.objects.filter(contest=table.contest).values_list("status", "player"))
    if Prize.Status.HELD in prizes:
        return None
    seen = contract.read_table(chain, hands, table.pk)
    if seen is None or seen.opening.commitment.hex() != table.game.commitment:
        if now > row.word_by + WATCH_FOR:
            _close_row(table, Stage.NONE)
        return None
    if mirror.note(table, seen, hands.address):
        live.publish(table.topic)
    if seen.stage.is_final:
        _close_row(table, seen.stage)
        return None
    return _ending_call(hands, table, row, seen, prizes.get(Prize.Status.WON))


def _ending_call(
    hands: Contract, table: Table, row: ChainTable, seen: Seen, paid_id: int | None
) -> ContractFunction:
    revealed = table.pk.bytes, bytes(table.game.secret)
    if seen.stage is Stage.ASKED and (table.reason == Stop.NO_WORD or row.word is not None):
        return hands.functions.expire(*revealed)
    record = Record.objects.filter(game=table.game).first()
    record_hash = bytes.fromhex(record.sha256) if record else bytes(32)
    if table.status == Table.Status.FINISHED and seen.word == bytes(row.word or b""):
        return hands.functions.finish(*revealed, record_hash, *_result(table, paid_id))
    return hands.functions.abandon(*revealed, record_hash)


def _result(table: Table, paid_id: int | None) -> tuple[int, int, list[tuple[int, int]]]:
    """The seat that is paid, the hands that exploded, and each seat's passes."""
    runs = table.game.runs.order_by("seat")
    terms, moves = runs[0].first_state().terms, from_log(log.moves_of(runs[0]))
    winner = runs.filter(player=paid_id).first() if paid_id else None
    exploded = sum(1 << hand for hand in rules.replay(terms, moves).out)
    passes = [(each.passes, each.failed_passes) for each in tally.tallies(terms, moves)]
    return winner.seat if winner else NOBODY, exploded, passes


def _close_row(table: Table, stage: Stage) -> None:
    ChainTable.objects.filter(room=table).update(due_at=None, stage=stage, problem="")
    if table.status == Table.Status.FINISHED and stage is not Stage.PLAYED:
        live.publish(table.topic)
        alert_staff(
            "A reorganisation changed a Hot Potato table's word",
            f"{table.get_absolute_url()} was played with a word that the chain no longer has. "
            "Its prize stands, and its hands are void.",
        )
