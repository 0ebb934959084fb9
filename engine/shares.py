"""How a pot is shared out: a pure function of the pot and the ranking, in whole units.

Voiding a player never lowers another's share, so sharing out again only ever adds to what was paid.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

PODIUM = (50, 30, 20)


class Rule(StrEnum):
    WINNERS = "winners"  # those in the best place share equally
    PODIUM = "podium"  # the first few share 50 : 30 : 20, or as the contest says
    TOTALS = "totals"  # the first few share by weight, rounded down
    BETS = "bets"  # the ranked share by weight, and a voided share goes back to the unranked by weight


@dataclass(frozen=True)
class Rank:
    place: int | None  # None for someone who has a stake but cannot win, such as a losing bettor
    weight: int = 0
    is_void: bool = False


def split(units: int, weights: Sequence[int]) -> list[int]:
    """In proportion, with nothing left over: the first get one odd unit each."""
    parts = split_down(units, weights)
    odd = units - sum(parts)
    return [part + (index < odd) for index, part in enumerate(parts)]


def split_down(units: int, weights: Sequence[int]) -> list[int]:
    total = sum(weights)
    return [units * weight // total for weight in weights]


def shares(
    rule: Rule, pot_units: int, ranking: Sequence[Rank], paid_places: int = 1, podium: Sequence[int] = ()
) -> dict[int, int]:
    """The units of everyone who gets a prize, by their index in `ranking`, which has the best first."""
    standing = [index for index, each in enumerate(ranking) if each.place is not None and not each.is_void]
    paid = standing[:paid_places]
    match rule:
        case Rule.WINNERS:
            best = [index for index in standing if ranking[index].place == ranking[standing[0]].place]
            return _split_among(pot_units, dict.fromkeys(best, 1))
        case Rule.PODIUM:
            return _split_among(pot_units, dict(zip(paid, podium or PODIUM, strict=False)))
        case Rule.TOTALS:
            parts = split_down(pot_units, [ranking[index].weight for index in paid])
            return dict(zip(paid, parts, strict=True))
        case Rule.BETS:
            return _bets(pot_units, ranking)


def place_of(index: int, ranking: Sequence[Rank]) -> int | None:
    """The place without the voided players. Equals share the better one."""
    if (own := ranking[index].place) is None:
        return None
    return 1 + sum(each.place is not None and each.place < own and not each.is_void for each in ranking)


def _bets(pot_units: int, ranking: Sequence[Rank]) -> dict[int, int]:
    right = {index: each.weight for index, each in enumerate(ranking) if each.place is not None}
    wrong = {index: each.weight for index, each in enumerate(ranking) if each.place is None and each.weight}
    gains = _split_among(pot_units, right)
    voided_units = sum(gains.pop(index) for index in right if ranking[index].is_void)
    return gains | (_split_among(voided_units, wrong) if voided_units else {})


def _split_among(units: int, weights: Mapping[int, int]) -> dict[int, int]:
    return dict(zip(weights, split(units, list(weights.values())), strict=True))
