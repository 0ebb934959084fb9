"""The wallet's audit, and what only the games can add to it."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone

from arcade.models import Bet, Table
from arcade.models import Seat as PotatoSeat
from fifsite import overdue
from game.highscore.models import Entry
from rooms.models import Room, Seat
from tournaments.models import Fee
from wallet import audit
from wallet.amounts import format_units
from wallet.audit import Check
from wallet.chain.deployment import Deployment


def run_audit(deployment: Deployment) -> list[Check]:
    with audit.snapshot():
        checks = [*audit.check_ledger(), _finished_games(), overdue.check(now=timezone.now())]
        books = audit.read_books()
    return checks + audit.check_chain(deployment, books)


def as_json(checks: list[Check]) -> dict[str, Any]:
    return {
        "ok": all(check.ok for check in checks),
        "checks": [asdict(check) | {"ok": check.ok} for check in checks],
    }


def as_text(checks: list[Check]) -> str:
    lines = []
    for check in checks:
        figures = ", ".join(figure(name, value) for name, value in check.figures.items())
        lines.append(f"{'ok' if check.ok else 'BREACH':8}{check.name}" + (f" ({figures})" if figures else ""))
        lines += [f"{'':8}  {breach}" for breach in check.breaches]
    return "\n".join(lines)


def figure(name: str, value: Any) -> str:
    shown = format_units(value) if name.endswith("_units") else value
    return f"{name.removesuffix('_units').replace('_', ' ')} {shown}"


def _finished_games() -> Check:
    # A held run is not finished: its tickets wait in escrow for the decision.
    runs = Entry.objects.exclude(outcome__in=["", Entry.Outcome.HELD])
    rooms = Room.objects.exclude(ended_at=None)
    seats = Seat.objects.filter(room__in=rooms, stake__isnull=False)
    tables = Table.objects.exclude(ended_at=None)
    hands, bets = PotatoSeat.objects.filter(table__in=tables), Bet.objects.exclude(pool__paid_at=None)
    fees = Fee.objects.exclude(subscription__event__ended_at=None)
    breaches = [
        f"{key} is still open."
        for finished in (runs, seats, hands, bets, fees)
        for key in finished.filter(stake__spent_units=None).values_list("stake__key", flat=True)
    ]
    return Check(
        "A finished game's escrow is empty",
        {"finished_games": runs.count() + rooms.count() + tables.count()},
        breaches,
    )
