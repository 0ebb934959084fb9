"""What pages of other apps, and the board, show of these modes."""

from typing import Any

from django import template
from django.db.models import F, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from arcade.daily import rounds, standings
from arcade.daily.models import Round
from arcade.pools import betting, odds
from arcade.rules.daily import PLAY_MS
from arcade.settings import ArcadeSettings
from game.models import Mode, Prize, Run
from players.models import Player
from players.preferences import Preferences
from rooms.models import Room
from tournaments.models import Event
from wallet.amounts import format_units

register = template.Library()

MOST_POOLS = 9


@register.filter
def about(units: int) -> str:
    """To two decimals, rounded down, for figures that are still moving."""
    return format_units(units - units % 10_000)


@register.simple_tag
def arcade_settings() -> ArcadeSettings:
    return ArcadeSettings.get_solo()


@register.simple_tag
def daily_pot() -> int:
    today = rounds.current(now=timezone.now())
    return standings.shared_units(today, standings.pot_units(today))


@register.simple_tag
def daily_standings(viewer_id: int, day: Round | None = None) -> standings.Standings:
    return standings.of(day or rounds.current(now=timezone.now()), viewer_id)


@register.filter
def podium(day: Round) -> list[standings.Line]:
    return standings.podium(day)


@register.filter
def play_left_ms(run: Run) -> str:
    return str(PLAY_MS - (run.game.elapsed_ms(timezone.now()) if run.game.started_at else 0))


@register.filter
def decks(preferences: Preferences) -> list[tuple[str, str, str]]:
    return [
        ("top", preferences.top_keys, _("Top deck")),
        ("bottom", preferences.bottom_keys, _("Bottom deck")),
    ]


@register.simple_tag
def potato_figures(player: Player) -> dict[str, Any]:
    figures = player.potato_seats.filter(run__result__ranked=True).aggregate(
        passes=Sum("run__result__finds", default=0),
        failed_passes=Sum("failed_passes", default=0),
        hands_lost=Sum(F("hands") - F("run__result__lives_left"), default=0),
    )
    return figures | {"wins": player.prizes.filter(mode=Mode.POTATO, status=Prize.Status.WON).count()}


@register.simple_tag(takes_context=True)
def pool_odds(context: template.RequestContext, room: Room) -> odds.Odds | None:
    return odds.of(room, context.request.user.pk, now=timezone.now())


@register.simple_tag(takes_context=True)
def open_pools(context: template.RequestContext, event: Event) -> list[odds.Odds | None]:
    called = betting.open_matches(timezone.now()).filter(tournament__event=event).select_related("room")
    return [pool_odds(context, match.room) for match in called[:MOST_POOLS] if match.room]
