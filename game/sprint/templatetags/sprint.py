from typing import Any

from django import template

from engine.models import Run
from game.sprint import puzzle, views
from game.sprint.models import Attempt
from game.sprint.rules import Find, State

register = template.Library()

SQUARES = {"quick": "🟩", "slow": "🟨", "wrong": "🟥"}
MAX_SQUARES = 40


@register.simple_tag(takes_context=True)
def puzzle_status(context: template.RequestContext) -> dict[str, Any]:
    return views.status(context.request)


@register.simple_tag
def puzzle_result(run: Run, final: State) -> dict[str, Any]:
    """The squares tell how each find went, and nothing of its deal."""
    attempt = Attempt.objects.filter(run=run).first()
    paces = [pace(find) for find in final.finds[:MAX_SQUARES]]
    line = "".join(SQUARES[each] for each in paces)
    return {"attempt": attempt, "rank": attempt and puzzle.rank_of(attempt), "paces": paces, "line": line}


@register.filter
def pace(find: Find) -> str:
    return "wrong" if find.wrong_drops else "quick" if find.is_quick else "slow"
