"""What the Treasury and the Fund were deployed with, and the sums that follow from it."""

from dataclasses import dataclass
from datetime import timedelta

SPENDING_WINDOW = timedelta(days=30)
YEAR = timedelta(days=365)
MOST_PAYMENTS = 100


@dataclass(frozen=True)
class Terms:
    share_cap: int
    share_base_units: int
    share_step_units: int
    # The next eight are in the order of the Fund's `rules`.
    threshold_units: int
    quorum_percent: int
    quorum_floor_units: int
    voting_delay_s: int
    voting_period_s: int
    time_lock_s: int
    grace_period_s: int
    spending_percent: int
    payout_percent: int | None = None  # Version 1 has none.

    @property
    def is_version_1(self) -> bool:
        """It has no polls, delegation or vote cap, and pays the price of shares to the author."""
        return self.payout_percent is None

    def price_units(self, sold: int) -> int:
        return self.share_base_units + sold * self.share_step_units

    def cost_units(self, shares: int, *, sold: int) -> int:
        return shares * self.price_units(sold) + self.share_step_units * shares * (shares - 1) // 2

    def quorum_units(self, won_units: int, *, last_votes_units: int | None = None) -> int:
        """After a wind-down, `last_votes_units` is all votes that there are."""
        floor_units = self.quorum_floor_units
        if last_votes_units is not None:
            floor_units = min(floor_units, last_votes_units * self.quorum_percent // 100)
        return max(floor_units, -(-won_units * self.quorum_percent // 100))

    def spendable_units(self, balance_units: int, *, recent_units: int) -> int:
        return max(0, (balance_units + recent_units) * self.spending_percent // 100 - recent_units)

    def votes_needed_units(self, units: int, *, paid_units: int) -> int | None:
        """The votes in favour that let the Fund pay `units` on top of `paid_units`. None if no votes do."""
        if self.payout_percent is None or not units:
            return 0
        return -(-100 * (units + paid_units) // self.payout_percent) if self.payout_percent else None
