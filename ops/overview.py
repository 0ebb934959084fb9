"""What staff need to know at a glance. From the database alone, as it matters most when the node is down."""

from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Sum

from engine.fairplay.models import Hold
from engine.models import Game, Mode, Run
from ops.models import Audit
from progress.models import Feedback
from rooms.models import Report, Room
from wallet.models import Account, Batch, Binding, Bridge, Kind, Reward

LISTED = 10


def context(now: datetime) -> dict[str, Any]:
    holds = Hold.objects.filter(status=Hold.Status.HELD)
    reports = Report.objects.filter(handled_by=None)
    return {
        **_live_games(),
        "holds_count": holds.count(),
        "holds": holds.select_related("player", "prize", "payout")
        .annotate(answers_count=Count("answers"))
        .order_by("due_at")[:LISTED],
        "reports_count": reports.count(),
        "reports": reports.select_related("message__player", "reporter").order_by("pk")[:LISTED],
        "feedback_count": Feedback.objects.filter(is_handled=False).count(),
        **_backlog(now),
        "audit": Audit.objects.last(),
    }


def _live_games() -> dict[str, Any]:
    running = Run.objects.filter(is_sealed=False)
    by_mode = running.values_list("game__mode").annotate(Count("game", distinct=True), Count("pk"))
    staked = Game.objects.filter(pk__in=running.values("game")).exclude(is_free=True)
    return {
        "live": [
            (Mode(mode).label, games, players) for mode, games, players in by_mode.order_by("game__mode")
        ],
        "waiting_rooms": Room.objects.filter(status__in=Room.WAITING).count(),
        "live_rooms": Room.objects.filter(game__in=staked).order_by("-tickets", "-created_at")[:LISTED],
    }


def _backlog(now: datetime) -> dict[str, Any]:
    rewards = Reward.objects.filter(unsettled_units__gt=0, held=False)
    figures = {"count": Count("pk"), "units": Sum("unsettled_units", default=0), "oldest": Min("due_at")}
    waiting = Account.objects.filter(kind__in=[Kind.SPENT, Kind.FEES], balance__gt=0)
    totals = dict(waiting.values_list("kind").annotate(Sum("balance")).order_by())
    return {
        "bridge": Bridge.get_solo(),
        "has_first_contracts": Binding.objects.filter(version=1).exists(),
        "due": rewards.filter(due_at__lte=now).aggregate(**figures),
        "not_due": rewards.filter(due_at__gt=now).aggregate(**figures),
        "to_burn_units": totals.get(Kind.SPENT, 0),
        "fee_units": totals.get(Kind.FEES, 0),
        "delayed_batches": Batch.objects.filter(status=Batch.Status.SETTLED).count(),
    }
