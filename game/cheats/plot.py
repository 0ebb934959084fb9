"""The geometry of the reaction-time plot: deals from left to right, and time on a logarithmic scale."""

from collections.abc import Sequence
from math import log
from statistics import median
from typing import Any

from game.cheats import detection
from game.cheats.detection import Act, Look

LEFT, RIGHT, TOP, BOTTOM = 56, 630, 12, 208
TICKS_MS = (50, 250, 1000, 4000, 16_000)
MAX_DOTS = 1500


def plot_of(looks: Sequence[Look]) -> dict[str, Any]:
    shown = looks[:: len(looks) // MAX_DOTS + 1]
    times_ms, acts = detection.find_times_ms(looks), [look.act for look in looks]
    return {
        "dots": [
            {
                "x": round(LEFT + (RIGHT - LEFT) * (number + 0.5) / len(shown)),
                "y": _y(look.took_ms),
                "look": look,
            }
            for number, look in enumerate(shown)
        ],
        "ticks": [{"y": _y(each), "label": f"{each / 1000:g} s"} for each in TICKS_MS],
        "deals": len(looks),
        "counts": {act.value: acts.count(act) for act in Act},
        "median_ms": round(median(times_ms)) if times_ms else None,
        "spread_percent": round(100 * detection.spread(times_ms))
        if len(times_ms) >= detection.FEWEST_FINDS
        else None,
    }


def _y(took_ms: int) -> int:
    least, most = TICKS_MS[0], TICKS_MS[-1]
    height = log(min(max(took_ms, least), most) / least) / log(most / least)
    return round(BOTTOM - (BOTTOM - TOP) * height)
