from decimal import Decimal

from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def points(hundredths: int) -> str:
    return floatformat(Decimal(hundredths) / 100, "-2g")


@register.filter
def seconds(milliseconds: int) -> str:
    return floatformat(Decimal(milliseconds) / 1000, "2g")
