"""What `fif verify` checks of a spectator pool."""

from typing import Any, Literal

from pydantic import Field

from engine.verifying.reading import Shape, agree, shaped
from engine.verifying.runs import Verifier, Whole
from pools import rules


class Bet(Shape):
    seat: Whole
    units: int = Field(ge=1)


class PoolResult(Shape):
    outcome: Literal["paid", "walkover", "void", "cancelled", "nobody", "everybody"]
    winner: Whole | None


class Pool(Shape):
    coin: Literal["tickets", "mw"] = "tickets"  # Older records name none.
    bets: list[Bet] = Field(min_length=1)
    result: PoolResult


def pool(record: dict[str, Any], game: Verifier) -> str:
    stated = shaped(Pool, record)
    wagers, winner = [rules.Wager(each.seat, each.units) for each in stated.bets], stated.result.winner
    gains = rules.gains(wagers, winner)
    if winner is None:
        outcome = "walkover" if stated.result.outcome == "walkover" else "void"
    elif any(gains) and stated.coin == "mw" and stated.result.outcome == "cancelled":
        outcome, gains = "cancelled", [0] * len(wagers)
    else:
        outcome = "paid" if any(gains) else "everybody" if wagers[0].seat == winner else "nobody"
    agree("result", record["result"], {"outcome": outcome, "gains_units": gains})
    coin = " in MW" if stated.coin == "mw" else ""
    return f"A pool of {len(wagers)} bets{coin}, {'paid out' if any(gains) else 'returned in full'}."
