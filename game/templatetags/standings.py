"""Figures that pages of several modes show."""

from typing import Any

from django import template
from django.db.models import Max
from django.utils import timezone

from game.highscore.models import POT
from game.highscore.table import table
from game.models import Result
from game.owners import owner_of
from wallet.ledger import books

register = template.Library()


@register.simple_tag
def high_score() -> dict[str, Any]:
    standing = table()
    return {"table": standing, "record": standing.record(timezone.now()), "pot_units": books.balance(POT)}


@register.inclusion_tag("game/leaderboard.html", takes_context=True)
def leaderboard(context: template.RequestContext, mode: str) -> dict[str, Any]:
    request = context.request
    ranked = Result.objects.filter(mode=mode, ranked=True, score__gt=0, player__is_active=True)
    bests = ranked.values("player", "player__username").annotate(best=Max("score"))
    leaders = list(bests.order_by("-best", "player")[:10])
    best = owner_of(request.user, request.session).best(mode)
    return {
        "user": request.user,
        "best": best,
        "rank": bests.filter(best__gt=best.score).count() + 1 if best else None,
        "leaders": [
            leader | {"rank": 1 + sum(other["best"] > leader["best"] for other in leaders)}
            for leader in leaders
        ],
    }
