"""The wallet's audit, and what only the games can add to it."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone

from dao.models import Holder, Mirror
from engine import contests
from engine.models import Record
from ops import overdue
from wallet import audit
from wallet.amounts import format_units
from wallet.audit import Check
from wallet.bridge import indexer
from wallet.chain.deployment import Deployment
from wallet.extensions import auditing


def run_audit(deployment: Deployment) -> list[Check]:
    with audit.snapshot():
        checks = [*audit.check_ledger(), _finished_games(), overdue.check(now=timezone.now())]
    # After the ledger's checks, which can be slow, since the node keeps a block's state only for a while.
    indexer.refresh(deployment, now=timezone.now())
    with audit.snapshot():
        books, holders = audit.read_books(), Holder.objects.values_list("address", flat=True)
        known = audit.Shareholders(frozenset(holders), Mirror.objects.values_list("block", flat=True).first())
    checks += audit.check_chain(deployment, books, known)
    # Once, if the node is what fails.
    failed = {check.name for check in checks if not check.ok}
    return checks + [
        each for each in auditing.check(deployment, now=timezone.now()) if each.name not in failed
    ]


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
    finished = [
        stakes for each in contests.FORMATS.values() if (stakes := each.finished_stakes()) is not None
    ]
    keys = [
        key for stakes in finished for key in stakes.filter(spent_units=None).values_list("key", flat=True)
    ]
    games = Record.objects.filter(game__isnull=False).exclude(game__is_free=True).count()
    return Check(
        "A finished game's escrow is empty",
        {"finished_games": games},
        [f"{key} is still open." for key in keys],
    )
