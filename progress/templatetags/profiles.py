from typing import Any

from django import template
from django.utils import timezone

from engine import games
from engine.games import GameType
from engine.models import Mode, Result
from engine.owners import Owner, owner_of
from players.models import Player
from players.visitors import player_of
from progress import boards, levels, profiles, ranking
from progress.pages.leaderboards import LEADERS, ranking_context
from wallet import holdings
from wallet.purse import purse_of

register = template.Library()


@register.inclusion_tag("progress/own_profile.html", takes_context=True)
def own_profile(context: template.RequestContext) -> dict[str, Any]:
    """The head of the profile modal. Only here are balances shown."""
    player = player_of(context.request)
    purse = purse_of(player)
    return profiles.context(player, is_own=True, per_page=5, now=timezone.now()) | {
        "user": player,
        "purse": purse,
        "chain": purse.wallet and holdings.on_chain(purse.wallet.address),
    }


@register.inclusion_tag("progress/leaderboard.html", takes_context=True)
def leaderboard(
    context: template.RequestContext, mode: str, game_type: GameType | None = None
) -> dict[str, Any]:
    request, slug = context.request, boards.slug_of((game_type or games.default()).key, mode)
    return ranking_context(owner_of(request.user, request.session), boards.of_mode(slug)[0], boards.Span.ALL)


@register.simple_tag
def board_of(mode: str, game_type: GameType | None = None) -> boards.Board:
    return boards.of_mode(boards.slug_of((game_type or games.default()).key, mode))[0]


@register.simple_tag
def first_board(game_type: GameType) -> boards.Board:
    return next(each for each in boards.all_boards() if each.game_type == game_type)


@register.simple_tag
def rank_of(result: Result) -> dict[str, int] | None:
    """Where a score would stand among the best scores of all time."""
    board = boards.find(boards.slug_of(result.game_key, result.mode), boards.Measure.SCORE)
    if not (board and result.ranked and result.score):
        return None
    sheet = board.sheet(boards.Span.ALL, timezone.now())
    rank = ranking.rank_for(sheet, result.score)
    return {"rank": rank, "listed": max(rank, ranking.size_of(sheet))}


@register.inclusion_tag("progress/ranking.html")
def leaders(board: boards.Board) -> dict[str, Any]:
    return ranking_context(Owner(), board, boards.Span.ALL) | {"is_shared": True}


@register.inclusion_tag("progress/ranking.html")
def own_rank(board: boards.Board, player: Player) -> dict[str, Any]:
    """What a player sees besides the leaders."""
    found = ranking_context(Owner(player), board, boards.Span.ALL)
    return found | {"lines": found["lines"][LEADERS:], "is_below_leaders": True}


@register.simple_tag
def level_formula() -> dict[str, Any]:
    return {
        "game": levels.GAME_POINTS,
        "speed": levels.MAX_SPEED_POINTS,
        "step": levels.STEP,
        "wins": [(Mode(mode).label, points) for mode, points in levels.WIN_POINTS.items()],
    }


@register.filter
def level_number(points: int) -> int:
    return levels.Level(points).number
