"""The rules of the broom race. static/race/rules/ has the same ones for the browser, file for file."""

from race.rules.log import RULES
from race.rules.spells import advantage

__all__ = ["RULES", "advantage"]
