"""A player is in one staked game at a time."""

from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core import live, locks, prepared
from core.refusals import Refusal
from engine.capacity import check_room_for_a_game
from engine.models import Engagement
from players.models import Player


def engage(player: Player, contest: str, *, cannot_wait: bool = False, is_last_seat: bool = False) -> None:
    """`cannot_wait` lets a game start on a full site, where refusing it would cost what was paid."""
    if not cannot_wait:
        check_room_for_a_game(contest, is_last_seat=is_last_seat)
    locks.take_players(player.pk)
    # By id, or the player would keep a cached engagement after a refusal has rolled it back.
    if (engagement := prepared.first(_of_player(player.pk))) is None:
        Engagement.objects.create(player_id=player.pk, contest=contest)
        live.tell(player.pk)
    elif engagement.contest != contest:
        raise Refusal(
            _("You are already in a game for tickets. Finish or leave that one first."), code="busy"
        )


def release(contest: str, *, player_ids: list[int] | None = None) -> None:
    engaged = Engagement.objects.filter(contest=contest)
    if player_ids is not None:
        engaged = engaged.filter(player__in=player_ids)
    if released := list(engaged.values_list("player", flat=True)):
        engaged.delete()
    for player_id in released:
        live.tell(player_id)


def context(request: HttpRequest) -> dict[str, object]:
    """The page of the visitor's staked game, or "". It is read only if a template asks."""

    @cache
    def page() -> str:
        player_id = getattr(request, "user", None) and request.user.pk
        return next((each.page for each in _of_player(player_id)), "") if player_id else ""

    return {"staked_page": page}


@prepared.objects()
def _of_player(player_id: int) -> QuerySet[Engagement]:
    return Engagement.objects.filter(player=player_id)
