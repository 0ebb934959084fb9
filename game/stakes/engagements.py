"""A player is in one staked game at a time."""

from django.utils.translation import gettext as _

from core.refusals import Refusal
from game.capacity import check_room_for_a_game
from game.stakes.models import Engagement
from players.models import Player


def engage(player: Player, page: str, *, cannot_wait: bool = False) -> None:
    """`cannot_wait` lets a game start on a full site, where refusing it would cost what was paid."""
    if not cannot_wait:
        check_room_for_a_game()
    # By id, or the player would keep a cached engagement after a refusal has rolled it back.
    if Engagement.objects.get_or_create(player_id=player.pk, defaults={"page": page})[0].page != page:
        raise Refusal(
            _("You are already in a game for tickets. Finish or leave that one first."), code="busy"
        )


def release(page: str, *, player_ids: list[int] | None = None) -> None:
    engaged = Engagement.objects.filter(page=page)
    (engaged if player_ids is None else engaged.filter(player__in=player_ids)).delete()
