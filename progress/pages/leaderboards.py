from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from engine import games
from engine.owners import Owner, owner_of
from players.models import Player
from progress import boards, counting, ranking
from progress.boards import Board, Measure, Span

LEADERS = 10


def ranking_context(owner: Owner, board: Board, span: Span, *, leaders: int = LEADERS) -> dict[str, Any]:
    now, player = timezone.now(), owner.player
    if player:
        counting.catch_up_with(player, now=now)
    sheet = board.sheet(span, now)
    lines = ranking.lines(sheet, leaders=leaders, viewer_id=player.pk if player else None)
    is_for_guests = not player and board.measure == Measure.SCORE and span == Span.ALL
    best = owner.best(board.game_type.key, board.mode) if is_for_guests and board.game_type else None
    return {
        "user": player,
        "board": board,
        "span": span,
        "lines": lines,
        "values": [line.value for line in lines],
        "listed": ranking.size_of(sheet),
        "own": next((line for line in lines if line.player == player), None),
        "guest": best and {"score": best.score, "rank": ranking.rank_for(sheet, best.score)},
    }


@never_cache
def leaderboards(request: HttpRequest, slug: str = "solo") -> HttpResponse:
    if not (measures := boards.of_mode(slug)):
        raise Http404
    board = boards.find(slug, request.GET.get("by", "")) or measures[0]
    span = next((each for each in board.spans if each == request.GET.get("span")), Span.ALL)
    context: dict[str, Any] = ranking_context(
        owner_of(request.user, request.session), board, span, leaders=25
    ) | {
        "user": request.user,
        "game_types": games.installed().values(),
        "modes": {
            each.slug: each.title
            for each in boards.all_boards()
            if each.game_type in (None, board.game_type or games.default())
        },
        "measures": measures,
        "ends_at": None if span == Span.ALL else boards.instants_of(span, timezone.now())[1],
    }
    if "following" in request.GET and isinstance(player := request.user, Player):
        player_ids = [player.pk, *player.follows.values_list("followed", flat=True)]
        lines = ranking.among(board.sheet(span, timezone.now()), player_ids)
        own = next((line for line in lines if line.player == player), None)
        context |= {
            "lines": lines,
            "values": [line.value for line in lines],
            "own": own,
            "listed": len(lines),
        }
        context["is_following"] = True
    return render(request, "progress/leaderboards.html", context)
