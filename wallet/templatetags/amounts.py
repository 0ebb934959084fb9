from django import template

from wallet import fees
from wallet.amounts import format_units

register = template.Library()
register.filter("units", format_units)
register.filter("after_fee", fees.after_fee)
