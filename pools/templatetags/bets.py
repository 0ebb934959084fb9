from django import template
from django.utils import timezone

from pools import betting, odds
from pools.models import PoolSettings
from rooms.models import Room
from tournaments.models import Event

register = template.Library()

MAX_POOLS = 9


@register.simple_tag
def pool_settings() -> PoolSettings:
    return PoolSettings.get_solo()


@register.simple_tag(takes_context=True)
def pool_odds(context: template.RequestContext, room: Room) -> odds.Odds | None:
    return odds.of(room, context.request.user.pk, now=timezone.now())


@register.simple_tag(takes_context=True)
def open_pools(context: template.RequestContext, event: Event) -> list[odds.Odds | None]:
    called = betting.open_matches(timezone.now()).filter(tournament__event=event).select_related("room")
    return [pool_odds(context, match.room) for match in called[:MAX_POOLS] if match.room]
