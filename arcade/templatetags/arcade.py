"""What pages of other apps, and the board, show of these modes."""

from django import template
from django.utils import timezone

from arcade.daily import rounds, standings
from arcade.daily.models import Round
from arcade.rules.daily import PLAY_MS
from arcade.settings import ArcadeSettings
from game.models import Run
from wallet.amounts import format_units

register = template.Library()


@register.filter
def about(units: int) -> str:
    """To two decimals, rounded down, for figures that are still moving."""
    return format_units(units - units % 10_000 if units >= 10_000 else units)


@register.simple_tag
def arcade_settings() -> ArcadeSettings:
    return ArcadeSettings.get()


@register.simple_tag
def daily_pot() -> int:
    today = rounds.current(now=timezone.now())
    return standings.shared_units(today, standings.pot_units(today))


@register.simple_tag
def daily_standings(viewer_id: int, day: Round | None = None) -> standings.Standings:
    return standings.of(day or rounds.current(now=timezone.now()), viewer_id)


@register.filter
def play_left_ms(run: Run) -> str:
    return str(PLAY_MS - (run.game.elapsed_ms(timezone.now()) if run.game.started_at else 0))
