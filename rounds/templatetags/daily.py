from django import template
from django.utils import timezone

from engine import switches
from engine.games import GameType
from engine.models import Mode
from rounds import days, standings
from rounds.models import Entry, Round, RoundSettings, url_of

register = template.Library()


@register.simple_tag
def round_settings() -> RoundSettings:
    return RoundSettings.get_solo()


@register.simple_tag
def daily_url(name: str, game_type: GameType, *args: object) -> str:
    return url_of(name, game_type.key, *args)


@register.simple_tag
def daily_pot(game_type: GameType) -> dict[str, int | Entry | None] | None:
    """Today's pot and leader, unless the game has no Daily Round on this site."""
    if Mode.DAILY not in game_type.modes or not switches.is_paid(game_type, Mode.DAILY):
        return None
    today = days.current(game_type.key, now=timezone.now())
    return {
        "units": standings.shared_units(today, standings.pot_units(today)),
        "leader": today.ranking.select_related("player").first(),
    }


@register.simple_tag
def daily_standings(game_type: GameType, viewer_id: int, day: Round | None = None) -> standings.Standings:
    return standings.of(day or days.current(game_type.key, now=timezone.now()), viewer_id)


@register.filter
def podium(day: Round) -> list[standings.Line]:
    return standings.podium(day)
