"""A table's lock, and its one log of moves."""

from dataclasses import asdict
from functools import partial
from threading import Lock
from uuid import UUID

from cachetools import TTLCache
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from arcade.potato.models import LOBBY, MOST_PLAYERS, Table
from arcade.rules import potato, tally
from core import live
from game.fairplay.detection import Look
from game.models import Run
from players.models import Player

_folded: TTLCache[tuple[UUID, potato.Terms], potato.State] = TTLCache(1000, ttl=120)
_folded_lock = Lock()


def tables() -> QuerySet[Table]:
    return Table.objects.select_related("game__edition__bank").defer("game__edition__picture_ids")


def lock(table_id: UUID) -> Table:
    """Before the ledger's lock. The game is read afterwards, and so is no older than the lock."""
    Table.objects.select_for_update(no_key=True).values("pk").get(pk=table_id)
    return tables().get(pk=table_id)


def save(table: Table) -> None:
    table.save()
    live.publish(table.topic)
    live.publish(LOBBY)


def terms_of(table: Table) -> potato.Terms:
    assert table.game.seed is not None
    owners = potato.owners_of(table.seats.values_list("hands", flat=True))
    return potato.Terms(bytes(table.game.seed), table.game.edition.size, owners, table.is_ordered)


def moves_of(table: Table, *, skip: int = 0) -> list[potato.Move]:
    rows = table.moves.filter(number__gte=skip).order_by("number")
    return [
        potato.Move(potato.Kind(kind), at_ms, *rest)
        for kind, at_ms, *rest in rows.values_list("kind", "at_ms", "seat", "top", "bottom", "to")
    ]


def read(table: Table, terms: potato.Terms) -> potato.State:
    """Only the moves since this process last looked are folded."""
    with _folded_lock:
        state = _folded.get((table.pk, terms)) or potato.begin(terms)
    for move in moves_of(table, skip=state.turn):
        state = potato.apply(terms, state, move)
    # Not before the commit: a move that is rolled back must not be remembered.
    transaction.on_commit(partial(_remember, table.pk, terms, state))
    return state


def append(table: Table, terms: potato.Terms, state: potato.State, move: potato.Move) -> potato.State:
    """The caller holds the table's lock."""
    after = potato.apply(terms, state, move)
    table.moves.create(number=state.turn, **asdict(move))
    live.send_on_commit(table.group, {"type": "table.moved", "state": asdict(after)})
    return after


def looks_of(run: Run) -> list[Look]:
    table = tables().get(game=run.game_id)
    return tally.looks(terms_of(table), moves_of(table), run.seat)


def made_by(player: Player) -> Q:
    """Which moves are this player's. A move names its seat only by its number at the table."""
    seats = player.potato_seats.annotate(number=Count("table__seats", filter=Q(table__seats__lt=F("pk"))))
    own = (Q(seat=n, table__in=seats.filter(number=n).values("table")) for n in range(MOST_PLAYERS))
    return Q(*own, _connector=Q.OR)


def _remember(table_id: UUID, terms: potato.Terms, state: potato.State) -> None:
    with _folded_lock:
        _folded[table_id, terms] = state
