"""Telling a program's play from a person's.

Pure. docs/exact-rules.md gives the thresholds and what they miss.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import exp, lgamma, log
from statistics import median, quantiles

from engine.rules import Sign, gettext_noop
from game import rules

# So many finds in a row, and the median time below which they are no person's.
TOO_FAST_MS = {12: 400, 30: 650}
# At least so many finds, and the spread below which they are no person's. More finds measure it better.
TOO_STEADY = {12: 0.04, 20: 0.08, 40: 0.14}
# A careful person slips on this share of twins. Fewer slips are a sign once they are this unlikely.
CAREFUL_SLIPS = 0.02
UNLIKELY = 0.001
# Every deal of the first four levels holds a twin, so a shorter run says nothing.
FEWEST_FINDS = 5
FEWEST_RUNS = 3
NORMAL_IQR = 1.349


class Act(StrEnum):
    FIND = "find"
    SHUFFLE = "shuffle"  # past a deal with no twin
    MISS = "miss"  # a shuffle past a twin
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Look:
    """What a player first did about a deal, and how long after it was dealt."""

    act: Act
    took_ms: int
    level: int


def looks_of(terms: rules.Terms, moves: Iterable[rules.Move]) -> list[Look]:
    """A deal for which a hint was asked is left out, as the player knew more than they saw."""
    state, dealt_ms, answered = rules.begin(terms), 0, None
    looks = []
    for move in moves:
        before, state = rules.advance(state, move.at_ms), rules.apply(state, move)
        if move.kind not in (rules.MoveKind.DROP, rules.MoveKind.SHUFFLE):
            continue
        current = before.current
        deal = current.difficulty, current.attempt, current.shuffles
        if deal != answered and before.hint is None:
            took_ms = move.at_ms - max(dealt_ms, current.began_ms)
            looks.append(Look(_act(before, move), took_ms, current.difficulty))
        answered = deal
        if move.kind is rules.MoveKind.SHUFFLE:
            dealt_ms = move.at_ms
    return looks


def _act(before: rules.RunState, move: rules.Move) -> Act:
    top, bottom = before.decks
    if move.top is None or move.bottom is None:
        return Act.SHUFFLE if set(top).isdisjoint(bottom) else Act.MISS
    return Act.FIND if top[move.top] == bottom[move.bottom] else Act.WRONG


def judge(looks: Sequence[Look], earlier: Sequence[Sequence[Look]] = ()) -> list[Sign]:
    """The signs in a run by itself or, if it has none, in that run and the player's earlier ones together."""
    if own := _signs(looks):
        text = gettext_noop("In one run: %(sign)s")
        return [Sign(text, sign.is_strong, {"sign": sign}) for sign in own]
    pooled = [each for each in (*earlier, looks) if _is_telling(each)]
    if len(pooled) < FEWEST_RUNS or not _is_telling(looks):
        return []
    together = _signs([look for each in pooled for look in each])
    text = gettext_noop("Across %(count)d recent runs: %(sign)s")
    return [Sign(text, sign.is_strong, {"count": len(pooled), "sign": sign}) for sign in together]


def _signs(looks: Sequence[Look]) -> list[Sign]:
    times_ms = find_times_ms(looks)
    return [sign for sign in (too_fast(times_ms), _too_steady(times_ms), _flawless(looks)) if sign]


def find_times_ms(looks: Iterable[Look]) -> list[int]:
    return [look.took_ms for look in looks if look.act is Act.FIND]


def spread(times_ms: Sequence[int]) -> float:
    """The sigma of the times' logarithm, from their middle half, so that a few long pauses hide nothing."""
    low, _, high = quantiles([log(max(each, 1)) for each in times_ms])
    return (high - low) / NORMAL_IQR


def _is_telling(looks: Sequence[Look]) -> bool:
    return len(find_times_ms(looks)) >= FEWEST_FINDS


def too_fast(times_ms: Sequence[int], limits_ms: Mapping[int, int] = TOO_FAST_MS) -> Sign | None:
    for count, least_ms in limits_ms.items():
        stretches = (times_ms[first : first + count] for first in range(len(times_ms) - count + 1))
        if (fastest_ms := min((median(each) for each in stretches), default=least_ms)) < least_ms:
            text = gettext_noop(
                "%(count)d finds in a row took a median of %(ms).0f ms from the deal to the drop. "
                "Under %(least)d ms is too fast to look through twelve pictures and move one."
            )
            return Sign(text, is_strong=True, values={"count": count, "ms": fastest_ms, "least": least_ms})
    return None


def _too_steady(times_ms: Sequence[int]) -> Sign | None:
    least = max((limit for count, limit in TOO_STEADY.items() if len(times_ms) >= count), default=0)
    if not least or (found := spread(times_ms)) >= least:
        return None
    text = gettext_noop(
        "%(count)d finds all took about %(ms).0f ms, with a spread of %(spread).1f%%. "
        "Under %(least).0f%% is too even for someone who has to search."
    )
    values = {"count": len(times_ms), "ms": median(times_ms), "spread": 100 * found, "least": 100 * least}
    return Sign(text, is_strong=True, values=values)


def _flawless(looks: Sequence[Look]) -> Sign | None:
    acts = [look.act for look in looks]
    finds, missed, wrong = acts.count(Act.FIND), acts.count(Act.MISS), acts.count(Act.WRONG)
    if _chance_of_at_most(missed + wrong, CAREFUL_SLIPS * (finds + missed + wrong)) >= UNLIKELY:
        return None
    text = gettext_noop(
        "%(count)d twins were found at the first attempt, with %(missed)d shuffled past and %(wrong)d "
        "wrongly dropped. People slip more often than that."
    )
    return Sign(text, is_strong=False, values={"count": finds, "missed": missed, "wrong": wrong})


def _chance_of_at_most(count: int, mean: float) -> float:
    """Under a Poisson distribution."""
    return sum(exp(k * log(mean) - mean - lgamma(k + 1)) for k in range(count + 1)) if mean else 1
