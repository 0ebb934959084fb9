"""Amounts are whole millionths ("units"), on the chain and off it."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.refusals import Refusal

UNIT = 10**6
MAX_UNITS = 10**12 * UNIT


def parse_units(typed: str) -> int:
    """Read an amount as people type it: ` 5 `, `5.0`, `2,5`, `1 000`, `1,000.50`, `1.000,50`."""
    digits = "".join(str(unicodedata.decimal(each, each)) for each in typed.strip().removeprefix("+"))
    text = re.sub(r"(?<=[0-9])[\s'’_](?=[0-9]{3}(?![0-9]))", "", digits)
    if len(text) > 40:
        raise Refusal(_("That amount is too long."))
    if re.fullmatch(r"[-−][0-9.,]+", text):
        raise Refusal(_("An amount cannot be negative."))
    # The site itself writes amounts such as 1.836, which must read back, but never one with a last zero.
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3}|\.[0-9]{2}0)", text):
        raise Refusal(
            _("“%(typed)s” may mean thousands or decimals. Write %(whole)s or %(decimal)s.")
            % {
                "typed": text,
                "whole": re.sub("[.,]", "", text),
                "decimal": text.replace(",", ".").rstrip("0").rstrip("."),
            }
        )
    number = re.fullmatch(r"([0-9]*)(?:[.,]([0-9]*))?", text) or re.fullmatch(
        r"([1-9][0-9]{0,2}(?:,[0-9]{3})+(?!,)|[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?!\.))(?:[.,]([0-9]*))?", text
    )
    if number is None or not (number[1] or number[2]):
        raise Refusal(_("Write the amount as a number, such as 5 or 2.5."), code="not_a_number")
    decimals = (number[2] or "").rstrip("0")
    if len(decimals) > 6:
        raise Refusal(_("An amount has at most 6 decimals."))
    units = int(re.sub("[.,]", "", number[1]) + decimals.ljust(6, "0"))
    if units > MAX_UNITS:
        raise Refusal(_("That amount is too large."))
    return units


def show_units(units: int) -> str:
    """Whole, or to two decimals. It never rounds up to a whole number, which could then not be spent."""
    if units % UNIT == 0 or units < 0:
        return format_units(units)
    whole, fraction = divmod(units, UNIT)
    return f"{whole}.{min(99, (fraction + UNIT // 200) // (UNIT // 100)):02}"


def format_units(units: int) -> str:
    """Exact, without trailing zeros, and in a form that `parse_units` reads back."""
    whole, fraction = divmod(abs(units), UNIT)
    return f"{'-' * (units < 0)}{whole}.{fraction:06}".rstrip("0").rstrip(".")
