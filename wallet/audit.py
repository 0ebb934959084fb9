"""What must always hold of the money. docs/money.md lists it."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Sum

from wallet.amounts import format_units
from wallet.chain import multicall, spans
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.models import SOURCES, Account, Batch, Bridge, Kind, Reward, Stake, Transfer

TICKET_KINDS = [Kind.TICKETS, Kind.ESCROW, Kind.SPENT]
OWED_KINDS = [Kind.POT, Kind.REWARDS, Kind.FEES]
READABLE = "The chain can be read at the last indexed block"
NOT_HALTED = "The bridge is not halted"
ON_CHAIN = "The last indexed block is on the chain"


@dataclass(frozen=True)
class Check:
    name: str
    figures: dict[str, int]  # those that end in "_units" are amounts
    breaches: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.breaches


@dataclass(frozen=True)
class Books:
    """The ledger as of one indexed block, so that the node can be asked at leisure."""

    block: int | None
    block_hash: str
    halted: str
    tickets: dict[str, int]
    tokens: dict[str, int]
    totals: Counter[str]
    unreleased_units: int
    is_wound_down: bool


@dataclass(frozen=True)
class Shareholders:
    """Those known up to a block. The later ones are found in the logs."""

    addresses: frozenset[str] = frozenset()
    block: int | None = None


@contextmanager
def snapshot() -> Iterator[None]:
    """One unchanging view of the database, which holds up no game."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # Not atomic(), whose immediate transaction would lock every writer out.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def check_ledger() -> list[Check]:
    return [_balances(), _overdrafts(), _escrow(), _rewards()]


def read_books() -> Books:
    tickets, tokens, totals = Counter[str](), Counter[str](), Counter[str]()
    for kind, address, units in Account.objects.values_list("kind", "address", "balance").iterator():
        totals[kind] += units
        if kind in TICKET_KINDS:
            tickets[address] += units
        elif kind == Kind.TOKENS:
            tokens[address] += units
    pending = Batch.objects.filter(status=Batch.Status.SETTLED)
    unreleased = sum(batch.fee_units + batch.rewarded_units for batch in pending)
    bridge = Bridge.objects.first() or Bridge()
    return Books(
        bridge.indexed_block,
        bridge.indexed_hash,
        bridge.halted,
        tickets,
        tokens,
        totals,
        unreleased,
        bridge.wound_down,
    )


def check_chain(deployment: Deployment, books: Books, known: Shareholders) -> list[Check]:
    if books.block is None:
        booked = ["The ledger holds money, but no block is indexed."] if any(books.totals.values()) else []
        return [Check("The indexer has not begun, so the ledger is empty", {}, booked)]
    checks = [Check(NOT_HALTED, {}, [books.halted] if books.halted else [])]
    try:
        for check in _against_chain(deployment, books, known):
            checks.append(check)
    except ChainError as error:
        checks.append(Check(READABLE, {"block": books.block}, [str(error)]))
    return checks


def _balances() -> Check:
    expected = Counter[int]()
    for side, sign in (("target", 1), ("source", -1)):
        for account, units in Transfer.objects.values_list(side).annotate(Sum("units")).order_by():
            expected[account] += sign * units
    accounts = list(Account.objects.all())
    # A source stores no balance. What it would hold counts only towards the sum.
    of_sources = sum(expected.pop(account.pk, 0) for account in accounts if account.kind in SOURCES)
    breaches = [
        f"{account} holds {format_units(account.balance)}, "
        f"but its transfers come to {format_units(expected[account.pk])}."
        for account in accounts
        if account.balance != expected[account.pk]
    ]
    if total := of_sources + sum(account.balance for account in accounts):
        breaches.append(f"The balances sum to {format_units(total)}.")
    figures = {"transfers": Transfer.objects.count(), "accounts": len(accounts), "sum_units": total}
    return Check("Each balance is the sum of its transfers, and all sum to zero", figures, breaches)


def _overdrafts() -> Check:
    below = Account.objects.filter(balance__lt=0)
    breaches = [f"{account} holds {format_units(account.balance)}." for account in below]
    return Check("No balance is below zero", {"below_zero": len(breaches)}, breaches)


def _escrow() -> Check:
    held = dict(Account.objects.filter(kind=Kind.ESCROW).exclude(balance=0).values_list("label", "balance"))
    staked = dict(Stake.objects.filter(spent_units=None).values_list("key", "units"))
    figures = {"open_stakes": len(staked), "escrow_units": sum(held.values())}
    return Check(
        "Escrow holds the open stakes and nothing else", figures, _differences(held, staked, "its stake is")
    )


def _rewards() -> Check:
    held = dict(
        Account.objects.filter(kind=Kind.REWARDS).exclude(balance=0).values_list("address", "balance")
    )
    unsettled = Reward.objects.filter(unsettled_units__gt=0).values_list("address")
    owed = dict(unsettled.annotate(units_owed=Sum(F("unsettled_units"))).order_by())
    figures = {"unsettled_units": sum(held.values())}
    return Check(
        "Unsettled rewards are in the ledger", figures, _differences(held, owed, "its rewards come to")
    )


def _against_chain(deployment: Deployment, books: Books, known: Shareholders) -> Iterator[Check]:
    assert books.block is not None

    def read(call: Any) -> Any:
        return deployment.chain.read(call, books.block)

    def read_each(contract: str, function: str, holders: Collection[str]) -> dict[str, int]:
        assert books.block is not None
        reads = [multicall.read_of(contract, function, holder) for holder in holders]
        return dict(zip(holders, multicall.read_all(deployment.chain, reads, books.block), strict=True))

    stands = spans.has_block(deployment.chain, books.block, books.block_hash)
    yield Check(
        ON_CHAIN,
        {"block": books.block},
        [] if stands else [f"The node does not have {books.block_hash}."],
    )
    if not stands:
        return

    token, ticket = deployment.token.functions, deployment.ticket.functions
    game, treasury = deployment.game.functions, deployment.treasury.functions

    # A wind-down refunds the chain's tickets, whatever the site had staked or won with them.
    coins = [("tickets", deployment.ticket, books.tickets)] * (not books.is_wound_down)
    for name, coin, ours in [*coins, ("tokens", deployment.token, books.tokens)]:
        theirs = read_each(coin.address, "balanceOf", ours)
        supply = read(coin.functions.totalSupply())
        yield Check(
            f"Each address has the same {name} in the ledger as on the chain",
            {
                "block": books.block,
                "addresses": len(ours),
                "ledger_units": sum(ours.values()),
                "chain_units": supply,
            },
            _differences(
                ours | {"The supply": sum(ours.values())}, theirs | {"The supply": supply}, "the chain has"
            ),
        )

    burnt, credited = read(game.totals())
    owed = sum(books.totals[kind] for kind in OWED_KINDS)
    covered = burnt - credited + books.totals[Kind.SPENT]
    if not books.is_wound_down:
        yield Check(
            "Pots, rewards and fees equal the tickets spent for them",
            {"owed_units": owed, "spent_units": covered},
            _differences({"What is owed": owed}, {"What is owed": covered}, "the spent tickets come to"),
        )
    yield _at_most(
        "The Game's tokens cover tickets, pots and unclaimed rewards",
        needed_units=read(ticket.totalSupply())
        + burnt
        - credited
        + books.unreleased_units
        + read(game.totalUnclaimed()),
        held_units=read(token.balanceOf(deployment.game.address)),
    )
    yield _at_most(
        "The reserve covers the tokens",
        supply_units=read(token.totalSupply()),
        reserve_units=read(deployment.reserve.functions.balanceOf(deployment.token.address))
        // deployment.reserve_scale,
    )
    withdrawn, holders = read(treasury.totalWithdrawn()), _shareholders(deployment, known, books.block)
    yield _at_most(
        "Dividends paid and owed are within the Treasury's income",
        dividends_units=withdrawn
        + sum(read_each(deployment.treasury.address, "dividendsOf", holders).values()),
        income_units=withdrawn + read(token.balanceOf(deployment.treasury.address)),
    )


def _shareholders(deployment: Deployment, known: Shareholders, block: int) -> set[str]:
    moved = deployment.treasury.events.Transfer()
    first = deployment.first_block if known.block is None else known.block + 1
    logs = deployment.chain.logs({"address": moved.address, "topics": [moved.topic]}, first, block)
    return {moved.process_log(log)["args"]["to"] for log in logs} | known.addresses


def _at_most(name: str, **figures: int) -> Check:
    smaller, larger = figures.values()
    return Check(name, figures, [f"Short by {format_units(smaller - larger)}."] if smaller > larger else [])


def _differences(ledger: dict[str, int], other: dict[str, int], phrase: str) -> list[str]:
    return [
        f"{name}: the ledger has {format_units(ledger.get(name, 0))}, "
        f"but {phrase} {format_units(other.get(name, 0))}."
        for name in sorted(ledger.keys() | other.keys())
        if ledger.get(name, 0) != other.get(name, 0)
    ]
