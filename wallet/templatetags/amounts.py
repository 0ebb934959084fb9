from django import template

from wallet import fees
from wallet.amounts import UNIT, format_units, show_units

register = template.Library()
register.filter("units", show_units)
register.filter("exact", format_units)
register.filter("after_fee", fees.after_fee)

DUST_UNITS = UNIT // 100


@register.filter
def without_dust(units: int) -> int:
    """For a pot. What rounding left in it is not worth showing as one."""
    return units if units >= DUST_UNITS else 0


@register.filter
def about(units: int) -> str:
    """To two decimals, rounded down, for figures that are still moving."""
    return show_units(units - units % 10_000)
