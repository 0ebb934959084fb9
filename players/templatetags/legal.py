from django import template

from players import terms

register = template.Library()


@register.simple_tag
def terms_version() -> int:
    return terms.version()
