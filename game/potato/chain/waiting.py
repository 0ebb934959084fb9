"""From the end of the sale until the word starts the game, or every ticket goes back."""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction

from core import deadlines, live, locks
from core.refusals import Refusal
from engine.outages import heartbeat
from game.potato import contract
from game.potato.chain import mirror, stand_in
from game.potato.chain.blueprint import HANDS, NAME
from game.potato.contract import Seen, Stage
from game.potato.models import MAX_WORD_WAIT, ChainTable, Table
from players.alerts import alert_staff
from rooms import changes, closing, starting
from rooms.models import Stop
from wallet.binding import site_deployment
from wallet.chain.client import ChainError
from wallet.extensions import installing
from wallet.models import Binding
from wallet.signals import wake_settling

WORD = "potato word"  # the kind of its deadline
LOOK_EVERY, LOOK_AT_PRACTICE_EVERY = timedelta(seconds=3), timedelta(milliseconds=500)
LATE_BY_AT_MOST = timedelta(minutes=1)
MAX_UNANSWERED, UNANSWERED_WITHIN = 3, timedelta(hours=1)


def is_coordinator_silent(now: datetime) -> bool:
    """As with an empty subscription. Each table then costs the operator gas, and its players nothing."""
    minted = ChainTable.objects.filter(word_by__range=(now - UNANSWERED_WITHIN, now)).exclude(number=None)
    latest = minted.order_by("-word_by").values_list("room__reason", flat=True)[:MAX_UNANSWERED]
    return list(latest) == [Stop.NO_WORD] * MAX_UNANSWERED


def prepare(table: Table, *, now: datetime) -> None:
    """So that the practice chain has the contracts by the end of the first sale."""
    deadlines.wake(WORD, table.pk, at=now)


def begin(table_id: UUID, *, now: datetime) -> None:
    """The caller holds the table's lock."""
    ChainTable.objects.create(room_id=table_id, word_by=now + MAX_WORD_WAIT, due_at=now)
    deadlines.wake(WORD, table_id, at=now)
    wake_settling(now=now)


def step(table_id: str, now: datetime) -> datetime | None:
    """It looks at the chain before it gives up, so a word that came while the site was down is played."""
    table = Table.objects.get(pk=table_id)
    if not (table.is_waiting or table.awaits_seed):
        return None
    if _is_far_overdue(table, now):
        _give_up(table.pk, "The site did not look for the word in time.", now)
        return None
    try:
        _look(table, now)
    except (ChainError, Refusal, Binding.DoesNotExist) as error:
        ChainTable.objects.filter(room=table).update(problem=str(error))
    waiting = ChainTable.objects.filter(room=table, word=None, room__ended_at=None).first()
    if waiting is None:
        return None
    if now >= waiting.word_by:
        _give_up(table.pk, waiting.problem or "No answer came in time.", now)
        return None
    return min(waiting.word_by, now + (LOOK_EVERY if settings.CHAIN_URL else LOOK_AT_PRACTICE_EVERY))


def _is_far_overdue(table: Table, now: datetime) -> bool:
    """As after workers have stalled. Its players were told that their tickets go back, and may have left."""
    until = heartbeat.up_until(now)
    word_by = ChainTable.objects.filter(room=table).values_list("word_by", flat=True).first()
    if word_by is None or until <= word_by:
        return False
    return until > heartbeat.postpone(word_by, since=word_by - MAX_WORD_WAIT)[0] + LATE_BY_AT_MOST


def _look(table: Table, now: datetime) -> None:
    deployment = site_deployment()
    chain, hands = deployment.chain, installing.require(deployment, NAME)[HANDS]
    if table.is_waiting:
        return
    seen = contract.read_table(chain, hands, table.pk)
    if seen is None:
        if ChainTable.objects.filter(room=table, number=None, due_at__lte=now).exists():
            wake_settling(now=now)
    elif seen.stage.is_final or seen.opening != mirror.opening_of(table):
        # As after a restore, when its secret may be public already.
        _give_up(table.pk, "The chain has another game under this table's id.", now)
    else:
        _follow(table, seen, hands.address, now)
        if seen.stage is Stage.ASKED and not settings.CHAIN_URL:
            stand_in.answer(chain, hands, seen.request_id)


@locks.atomic
def _follow(table: Table, seen: Seen, address: str, now: datetime) -> None:
    room = changes.lock(table.pk)
    if not room.awaits_seed:
        return
    if mirror.note(table, seen, address):
        live.publish(room.topic)
    ChainTable.objects.filter(room=table).update(word=seen.word, due_at=None, problem="")
    if seen.word is not None:
        starting.start_with_word(room, seen.word, now)


@locks.atomic
def _give_up(table_id: UUID, why: str, now: datetime) -> None:
    room = changes.lock(table_id)
    if room.awaits_seed:
        closing.cancel(room, Stop.NO_WORD, now=now)
        message = f"{why} Every ticket of {room.get_absolute_url()} went back."
        transaction.on_commit(partial(alert_staff, "A Hot Potato table got no random word", message))
