from django import template

from engine.models import Run
from race import names
from race.collection import owning
from race.models import Flight
from wallet.extensions import installing

register = template.Library()


@register.filter
def wizard_name(kind: int) -> str:
    return str(names.WIZARDS[kind])


@register.filter
def race_time(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms % 1000:03}"


@register.simple_tag
def flight_of(run: Run) -> Flight | None:
    return Flight.objects.filter(game=run.game_id, seat=run.seat).select_related("wizard").first()


@register.simple_tag
def has_collection() -> bool:
    return installing.is_offered(owning.EXTENSION)
