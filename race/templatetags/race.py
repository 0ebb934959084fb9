from django import template

from race import names

register = template.Library()


@register.filter
def wizard_name(kind: int) -> str:
    return str(names.WIZARDS[kind])


@register.filter
def race_time(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms % 1000:03}"
