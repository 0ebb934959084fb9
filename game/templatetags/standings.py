"""Figures that pages of several modes show."""

from typing import Any

from django import template
from django.utils import timezone

from game.highscore.models import POT
from game.highscore.table import table
from game.owners import owner_of
from game.progress import boards
from game.progress.pages.leaderboards import ranking_context
from wallet.ledger import books

register = template.Library()


@register.simple_tag
def high_score() -> dict[str, Any]:
    standing = table()
    return {"table": standing, "record": standing.record(timezone.now()), "pot_units": books.balance(POT)}


@register.inclusion_tag("game/leaderboard.html", takes_context=True)
def leaderboard(context: template.RequestContext, mode: str) -> dict[str, Any]:
    request = context.request
    return ranking_context(owner_of(request.user, request.session), boards.of_mode(mode)[0], boards.Span.ALL)
